import os
import subprocess

import pytest

from support.program import ROOT

CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=4e639091-02 rootfstype=ext4 rootwait splash\n"
CONFIG = "dtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"


@pytest.fixture
def boot(tmp_path):
    """A card's boot partition. A stand-in for systemctl notes what it is asked."""
    (tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$@" >>{tmp_path}/asked\n')
    (tmp_path / "systemctl").chmod(0o755)
    folder = tmp_path / "boot/firmware"
    folder.mkdir(parents=True)
    (folder / "cmdline.txt").write_text(CMDLINE)
    (folder / "config.txt").write_text(CONFIG)
    return folder


def quiet_boot(boot, word):
    root = boot.parents[1]
    env = {**os.environ, "MOSHBOX_ROOT": str(root), "PATH": f"{root}:{os.environ['PATH']}"}
    status = subprocess.run([ROOT / "tools/moshbox-quiet-boot", word], env=env, capture_output=True, check=False).returncode
    return status, {path.name: path.read_text() for path in boot.iterdir()}


def test_twice_is_harmless_and_off_puts_everything_back(boot):
    status, files = quiet_boot(boot, "on")
    words = files["cmdline.txt"].split()
    assert status == 0 and files["cmdline.txt"].count("\n") == 1 and "disable_splash=1" in files["config.txt"]
    assert {"console=serial0,115200", "console=tty3", "quiet"} <= set(words) and not {"console=tty1", "splash"} & set(words)
    assert quiet_boot(boot, "on") == (0, files)
    for _ in range(2):
        assert quiet_boot(boot, "off") == (0, {"cmdline.txt": CMDLINE, "config.txt": CONFIG})
    assert (boot.parents[1] / "asked").read_text().endswith("unmask getty@tty1.service\n")


def test_later_edits_outlast_off(boot):
    quiet = quiet_boot(boot, "on")[1]["cmdline.txt"]
    (boot / "cmdline.txt").write_text(quiet.strip() + " video=HDMI-A-1:1920x1080@60D\r\n")
    assert sorted(quiet_boot(boot, "off")[1]["cmdline.txt"].split()) == sorted([*CMDLINE.split(), "video=HDMI-A-1:1920x1080@60D"])


def test_a_cmdline_that_makes_no_sense_is_left_alone(boot):
    (boot / "cmdline.txt").write_text("")
    assert quiet_boot(boot, "on") == (1, {"cmdline.txt": "", "config.txt": CONFIG})
