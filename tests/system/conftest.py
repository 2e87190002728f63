import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from guest import BUILD, INI, Guest


@pytest.fixture(scope="session")
def installed():
    guest = Guest()
    guest.rig("stop")
    guest.rig("start")
    try:
        guest.sh(f"dpkg -i {BUILD}/moshbox_*.deb; cp {INI} /root/shipped.ini; sync")
        yield guest
    finally:
        guest.rig("stop")


@pytest.fixture
def pi(installed):
    """The guest with every device in order, and the piece running."""
    installed.sh(
        "rig gpu import on; rig gpu scaling on; rig camera fps 10; rig gpio 17 high; rig gpio 27 low;"
        "grep -q N /sys/module/clipcam/parameters/webcam || rig camera pi; rig camera plug; systemctl start moshbox"
    )
    installed.configure()
    installed.wait(lambda s: s["ok"] and not s["gesture"] and s["width"] == 320)
    installed.wait_frames(2)
    return installed
