import itertools
import struct

import numpy as np
import pytest

from support.clips import Clip, ffmpeg, pan, psnr, render, shift_between, texture, walker
from support.program import moshbox

BUILT_IN = "mosh melt bloom glide pulse fluid sink zoom shear vibrate echo transfer dropout".split()


@pytest.fixture
def play(tmp_path):
    """Plays a gesture made of these keys, with no damage and no residual."""

    def run(luma, *times, more="", **keys):
        lines = "".join(f"{key} = {value}\n" for key, value in keys.items())
        (tmp_path / "g.ini").write_text(f"[motion]\ngain = 1\n[mosh]\nresidual_gain = 0\nmismatch = 0\n[lost]\ndensity = 0\n[gesture g]\n{lines}{more}")
        plays = [word for time in times or ["0"] for word in ("--play", time if time == "auto" else f"g@{time}")]
        return render(tmp_path, Clip.of_luma(luma), "-c", tmp_path / "g.ini", *plays).y.astype(int)

    return run


def travelling(speeds):
    """A pan with each frame's own speed."""
    return np.array([np.roll(texture(320, 180), int(x), axis=1) for x in np.cumsum([0, *speeds])])


def steps(out):
    return [shift_between(a, b)[0] for a, b in zip(out, out[1:])]


def test_each_built_in_is_listed_and_unlike_the_others(tmp_path):
    listed = [line.split()[1] for line in moshbox("list").stdout.splitlines() if line.startswith("gesture")]
    assert listed == BUILT_IN
    (tmp_path / "pictures").mkdir()
    ffmpeg("-f", "lavfi", "-i", "testsrc", "-frames:v", 1, tmp_path / "pictures/a.png")
    clip = Clip.of_luma(walker(34, speed=3))
    ends = {name: render(tmp_path, clip, "--play", f"{name}@0.7", gesture__transfer__folder=tmp_path / "pictures").y[-1] for name in BUILT_IN}
    for (a, first), (b, second) in itertools.combinations({"clean": clip.y[-1], **ends}.items(), 2):
        assert psnr(first, second) < 36, (a, b)


def test_gain_for_each_axis(play):
    out = play(pan(4, 2, 2), gain_x=0, gain_y=-1)
    assert shift_between(out[0], out[-1]) == (0, -6)


@pytest.mark.parametrize("key, top, right", [("offset_y", (0, 4), (0, 4)), ("radial", (0, -3), (6, 0)), ("rotation", (3, 0), (0, 6)), ("shear", (3, 0), (0, 0))])
def test_pushes(play, key, top, right):
    out = play(pan(2, 0), reach="everywhere", **{key: 16})
    for part, expected in ((np.s_[:, 4:36, 144:176], top), (np.s_[:, 74:106, 280:312], right)):
        assert shift_between(*out[part]) == pytest.approx(expected, abs=1)


def test_a_push_reaches_only_what_moves(play):
    out = play(walker(3), offset_y=16, gain_x=0)
    assert shift_between(*out[1:, 62:122, 48:98]) == (0, 4) and (out[0, :, 140:] == out[-1, :, 140:]).all()


def test_jitter_does_not_wander(play):
    out = play(pan(40, 0), jitter=8, reach="everywhere", **{"mosh.block_size": 128})
    assert (out[-1] != out[-2]).mean() > 0.5
    assert np.abs(shift_between(out[0, 66:94, 130:158], out[-1, 66:94, 130:158])).max() <= 3


def test_attack(play):
    assert steps(play(travelling([4] * 6), attack_ms=133.3)) == [1, 2, 3, 4, 4, 4]


def test_freeze_waits_for_motion_and_repeats_it(play):
    assert steps(play(travelling([0, 0, 3, 3, 0, -2, 0]), freeze="on", wait_for_motion=5)) == [0, 0, 3, 3, 3, 3, 3]


def test_refreeze(play):
    assert steps(play(travelling([1, 2, 3, 4, 5, 6, 7]), freeze="on", refreeze_ms=100)) == [1, 1, 1, 4, 4, 4, 7]


def test_delay_uses_motion_from_before_the_press(play):
    assert steps(play(travelling([1, 2, 3, 4, 5, 6]), "0.1", delay_ms=100))[3:] == [1, 2, 3]


def test_reverse(play):
    assert steps(play(travelling([1, 2, 3]), reverse="on")) == [-1, -2, -3]


def test_loop(play):
    assert steps(play(travelling([1, 2, 3, 0, 0, 0, 0, 0]), loop_ms=100)) == [1, 2, 3, 1, 2, 3, 1, 2]


def test_averaged_motion_lingers_and_dies_away(play):
    moved = steps(play(travelling([6] * 8 + [0] * 22), average_ms=100))
    assert moved[0] <= 2 and moved[7] >= 5 and moved[8] >= 3 and not any(moved[-5:])


def test_a_beat_plays_and_recovers(play):
    scene = pan(18, 2)
    out = play(scene, beat_ms=200, beat_share=0.55, gain_x=-1, **{"mosh.recovery": "keyframe"})
    assert [int(psnr(a, b) < 40) for a, b in zip(out, scene)] == [0, 1, 1, 1, 0, 0] * 3


def test_a_bloom_runs_to_saturated_colour(tmp_path):
    clip = Clip.of_luma(walker(50, speed=1))
    for n in range(50):
        clip.v[n, 30:60, 24 + n // 2 : 44 + n // 2] = 128 + 6 * min(n, 8)
    assert render(tmp_path, clip, "--play", "bloom").v[-1].max() >= 235


def brightening(frames):
    return 20 + np.arange(frames)[:, None, None] + np.zeros((90, 160))


def test_the_past(play):
    age_s = (100 - (play(brightening(101), "3.333", picture="past", past_s=1.5)[-1].mean() - 20)) / 30
    assert 1 <= age_s <= 2


def test_the_room_has_not_learnt_a_passer_by(play):
    scene = walker(50, speed=4, start=0)
    scene[0] = texture(320, 180, seed=1)
    assert np.abs(play(scene, "1.6", picture="room")[48] - scene[0]).max() <= 4


def test_starting_from_a_look(play):
    out = play(np.full((3, 90, 160), 50), "0.03", picture="look", look="two-face")
    assert out[0].max() == 50 and out[2, 0, 0] == 201 and out[2, 0, -1] == 50


def test_a_gesture_overrides_the_look(play):
    out = play(np.full((4, 90, 160), 50), "0.03-0.1", **{"picture.look": "two-face", "mosh.recover_ms": 0})
    assert out[:, 0, 0].tolist() == [50, 201, 201, 50]


def grey_picture(path, level):
    path.write_bytes(ffmpeg("-f", "lavfi", "-i", f"color=#{level:02x}{level:02x}{level:02x}:s=64x48", "-frames:v", 1, "-f", "image2pipe", "-c:v", "png", "-"))


@pytest.mark.parametrize("order", ["turn", "shuffle"])
def test_a_folder_as_people_fill_it(play, tmp_path, order):
    folder = tmp_path / "my 100%d pictures"
    (folder / "more.png").mkdir(parents=True)
    for name, level in (("2 it's.PNG", 100), ('10 "%03d".png', 110), ("1.jpg", 90), ("-i.png", 80), ("._1.png", 255)):
        grey_picture(folder / name, level)
    for name in (".DS_Store", "notes.txt", "3 broken.jpg"):
        (folder / name).write_text("not a picture")
    out = play(np.full((8, 90, 160), 16), *(f"{n / 30:.4f}" if n % 3 == 0 else f"{n / 30 - 0.001:.4f}" for n in range(8)), picture="folder", folder=folder, order=order)
    levels = [round((frame.mean() - 16) / 219 * 25.5) * 10 for frame in out]
    assert levels == [80, 90, 100, 110] * 2 if order == "turn" else sorted(levels[:4]) == sorted(levels[4:]) == [80, 90, 100, 110]


@pytest.mark.parametrize("exists, cause", [(False, "No such file"), (True, "holds no")])
def test_a_missing_or_empty_folder_is_reported_once_and_falls_back(tmp_path, exists, cause):
    if exists:
        (tmp_path / "pictures").mkdir()
    source = Clip.of_luma(np.full((12, 90, 160), 99), fps=1).write(tmp_path / "in.y4m")
    said = moshbox("render", source, tmp_path / "out.y4m", "--play", "transfer", gesture__transfer__folder=tmp_path / "pictures").stderr
    assert said.count(cause) == 1 and (Clip.read(tmp_path / "out.y4m").y == 99).all()


STORED = {1: lambda p: p, 2: np.fliplr, 3: lambda p: p[::-1, ::-1], 4: np.flipud, 5: np.transpose, 6: np.rot90, 7: lambda p: p[::-1, ::-1].T, 8: lambda p: np.rot90(p, -1)}


@pytest.mark.parametrize("orientation", STORED)
def test_a_photo_is_shown_upright(play, tmp_path, orientation):
    upright = texture(320, 180, seed=7)
    stored = STORED[orientation](upright).astype(np.uint8)
    (tmp_path / "p.pgm").write_bytes(b"P5 %d %d 255\n" % stored.shape[::-1] + stored.tobytes())
    jpeg = ffmpeg("-i", tmp_path / "p.pgm", "-q:v", 2, "-f", "mjpeg", "-")
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, orientation, 0, 0)
    (tmp_path / "f").mkdir()
    (tmp_path / "f/photo.jpg").write_bytes(jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:])
    assert psnr(play(pan(1, 0), picture="folder", folder="f")[0], 16 + upright * 219 / 255) > 35


def test_a_huge_photo_is_scaled_before_upload(play, tmp_path):
    (tmp_path / "f").mkdir()
    ffmpeg("-f", "lavfi", "-i", "color=white:s=8000x6000", "-frames:v", 1, tmp_path / "f/big.jpg")
    assert play(pan(1, 0), picture="folder", folder="f").min() >= 234


@pytest.mark.parametrize("region, fires", [("0 0 50 100", True), ("70 0 30 100", False)])
def test_presence_in_a_region(play, region, fires):
    scene = np.concatenate([walker(1).repeat(5, axis=0), walker(12)])
    out = play(scene, "auto", gain_x=-1, more=f"[trigger t]\npresence = 3\nregion = {region}\ngesture = g\n")
    assert psnr(out[6], scene[6]) > 50 and (psnr(out[-1], scene[-1]) < 35) == fires


def test_flickering_light_is_no_visitor(play):
    bands = np.sin(np.linspace(0, 6, 180)[None, :, None] + 2.1 * np.arange(30)[:, None, None])
    scene = texture(320, 180) * (1 + 0.06 * bands) * np.repeat([1, 1.08, 0.92], 10)[:, None, None]
    out = play(scene, "auto", more="[trigger t]\npresence = 0.5\ngesture = g\n[safety]\nflash_limit = off\n")
    assert psnr(out, np.clip(scene, 0, 255)) > 50


def test_a_timer_is_rehearsed(play):
    out = play(brightening(30), "auto", more="mosh.recover_ms = 0\n[trigger t]\nidle_s = 0.49\nduration_s = 0.2\ngesture = g\n")
    assert (out[:, 0, 0] - 20).tolist() == [*range(15), *[15] * 6, *range(21, 30)]
