"""Real footage, through libcamera, GLES2 and KMS. The clip is a fixed camera over a lawn and a path."""

import numpy as np
import pytest

from guest import BUILD, read_ppm
from support.program import ROOT
from support.waiting import until


def is_the_clip(screen, mirrored=True):
    """The lawn is green, at the bottom left, and the path is grey, at the right."""
    screen = screen[:, ::-1] if mirrored else screen
    height, width, _ = screen.shape
    lawn = screen[int(height * 0.65) : int(height * 0.8), : width // 6].mean(axis=(0, 1))
    path = np.median(screen[int(height * 0.6) : int(height * 0.7), -width // 10 :], axis=(0, 1))
    return lawn[1] > lawn[0] + 8 > lawn[2] + 30 and path.min() > 120 and np.ptp(path) < 25


@pytest.mark.parametrize("pin, on, off", [(17, "low", "high"), (27, "high", "low")])
def test_a_pin_holds_the_mosh(pi, pin, on, off):
    pi.configure("[gesture mosh]\noffset_y = 40\nreach = everywhere\n")
    played = pi.wait_frames()["gestures_played"]
    assert is_the_clip(pi.screen(f"gpio{pin}-before"))
    pi.rig("gpio", pin, on)
    pi.wait(lambda s: s["gesture"] == "mosh")
    until(lambda: not is_the_clip(pi.screen(f"gpio{pin}-during")))
    pi.rig("gpio", pin, off)
    assert pi.wait(lambda s: s["gesture"] is None)["gestures_played"] == played + 1
    pi.wait_frames()
    assert is_the_clip(pi.screen(f"gpio{pin}-after"))


@pytest.mark.parametrize("imports", ["on", "off"])
@pytest.mark.parametrize("pixels", ["yuv420", "nv12", "yuyv"])
def test_each_format_with_padded_rows(pi, pixels, imports):
    pi.rig("gpu", "import", imports)
    pi.configure(f"[camera]\nformat = {pixels}\nsize = 800x600\n")
    pi.wait(lambda s: f"800x600 {pixels.upper()}" in s["camera"]["detail"])
    assert pi.wait_frames()["camera"]["imported"] == (imports == "on")
    assert is_the_clip(pi.screen(f"{pixels}-import-{imports}"))


@pytest.mark.parametrize("pixels", ["yuyv", "mjpeg"])
def test_a_webcam(pi, pixels):
    pi.rig("camera", "webcam")
    pi.configure(f"[camera]\nformat = {pixels}\nsize = 640x480\n")
    pi.wait(lambda s: f"640x480 {pixels.upper()}" in s["camera"]["detail"])
    pi.wait_frames()
    assert is_the_clip(pi.screen(f"webcam-{pixels}"))
    pi.sh("rig gpio 17 low")
    pi.wait_frames(20)
    pi.screen(f"webcam-{pixels}-moshed")


def test_the_plane_scales_or_gl_does(pi):
    assert pi.screen().shape == (240, 320, 3)
    pi.rig("gpu", "scaling", "off")
    until(lambda: (screen := pi.screen()).shape == (480, 640, 3) and is_the_clip(screen))


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_screen_is_filled(pi, degrees):
    pi.configure(f"[display]\nrotate = {degrees}\nfit = stretch\n")
    until(lambda: is_the_clip(np.rot90(pi.screen(), degrees // 90)))


def test_contain_adds_bars(pi):
    pi.configure("[display]\nrotate = 90\nfit = contain\n")
    until(lambda: (screen := pi.screen())[:, :60].max() == 0 and screen[:, -60:].max() == 0 and screen.mean() > 30)


def test_standby_replaces_the_last_frame(pi):
    pid = pi.pid()
    pi.rig("camera", "unplug")
    pi.wait(lambda s: not s["camera"]["ok"])
    until(lambda: (screen := pi.screen("standby"))[..., 2].max() < 40 and screen[..., 0].max() > 150)
    pi.rig("camera", "plug")
    until(lambda: is_the_clip(pi.screen()))
    assert pi.pid() == pid


def test_auto_size_steps_down_when_frames_run_late(pi):
    pi.rig("camera", "fps", 60)
    pi.configure("[camera]\nfps = 60\n[picture]\nsize = auto\n")
    pi.wait(lambda s: s["height"] in (360, 270) and s["late_frames"] > 0)
    assert is_the_clip(pi.screen())


def test_snapshot_is_what_is_on_screen(pi):
    pi.configure("[picture]\nview = testcard\n")
    pi.wait_frames()
    pi.sh(f"moshbox snapshot /tmp/s.ppm; cp /tmp/s.ppm {BUILD}/")
    assert np.abs(read_ppm(ROOT / BUILD / "s.ppm") - pi.screen("testcard")).max() <= 1
