"""The virtual Pi, with moshbox installed as a service."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import numpy as np

from support.program import ROOT
from support.waiting import until

SUITE = os.environ.get("VPI_SUITE", "trixie")
BUILD = f"build-{SUITE}"
INI = "/etc/moshbox/moshbox.ini"

# Emulated software rendering is slow, so the screen and the picture are small, and a hold may
# outlast the minute that its shaders can take to compile.
BASE_INI = """
[display]
mode = 640x480
[picture]
size = 320x240
[trigger button]
gpio = 17
max_hold_s = 600
[trigger sensor]
gpio = 27
active = high
max_hold_s = 600
"""


class Guest:
    def rig(self, *words, check=True):
        result = subprocess.run(
            [ROOT / "tests/system/rig/virtual-pi", *map(str, words)], cwd=ROOT, capture_output=True, text=True, check=False
        )
        assert not check or result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def sh(self, script, check=True):
        return self.rig("run", "bash", "-ec", script, check=check)

    def status(self):
        """Asked over the socket, as starting a program is slow here. Empty if it is not running."""
        return json.loads(self.sh("echo status | socat -t 20 - UNIX-CONNECT:/run/moshbox/control", check=False) or "{}")

    def wait(self, condition, patience_s=180):
        last = {}

        def holds():
            nonlocal last
            last = self.status()
            return last and condition(last)

        try:
            until(holds, patience_s)
        except AssertionError:
            raise AssertionError(f"{last}\n{self.journal()[-3000:]}") from None
        return last

    def wait_frames(self, count=5):
        start = self.wait(lambda s: s["camera"]["ok"] and s["display"]["ok"])["frames"]
        return self.wait(lambda s: s["camera"]["ok"] and s["display"]["ok"] and s["frames"] >= start + count)

    def configure(self, more=""):
        self.sh(f"printf %s {shlex.quote(BASE_INI + more)} >{INI}; systemctl reload moshbox")

    def journal(self):
        return self.sh("journalctl -b -u moshbox -o cat")

    def pid(self):
        return int(self.sh("systemctl show -P MainPID moshbox"))

    def screen(self, name="screen"):
        """What is scanned out, as RGB. It is also kept, to be looked at."""
        folder = ROOT / BUILD / "screens"
        folder.mkdir(exist_ok=True)
        self.rig("screenshot", folder / f"{name}.ppm")
        return read_ppm(folder / f"{name}.ppm")


def read_ppm(path: Path):
    _, size, _, pixels = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 3).astype(float)
