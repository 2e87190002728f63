"""The flash limit, counted on rendered frames by WCAG 2.3.1's rules, and the time that a visitor stays."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pytest

from support.clips import Clip, ffmpeg, render, texture, walker

HEIGHT, WIDTH = 36, 64


def most_swings(values, threshold, fps, ceiling=np.inf, marked=None):
    """The most swings in any second, at each place. One counts if its lower end is under the
    ceiling, and either end is marked."""
    marked = np.ones(values.shape, bool) if marked is None else marked
    low = high = values[0]
    low_marked = high_marked = marked[0]
    direction, ends = np.zeros(low.shape), [np.zeros(low.shape, bool)]
    for value, mark in zip(values, marked):
        rose = (direction <= 0) & (value - low >= threshold) & (low < ceiling) & (mark | low_marked)
        fell = (direction >= 0) & (high - value >= threshold) & (value < ceiling) & (mark | high_marked)
        direction = np.where(rose, 1, np.where(fell, -1, direction))
        lower, higher = rose | fell | (value < low), rose | fell | (value > high)
        low, low_marked = np.where(lower, value, low), np.where(lower, mark, low_marked)
        high, high_marked = np.where(higher, value, high), np.where(higher, mark, high_marked)
        ends.append(rose | fell)
    total = np.cumsum(ends, axis=0)
    return (total[fps:] - total[:-fps]).max(axis=0)


def swings_a_second(light, fps):
    """`light` is linear RGB, by frame and place."""
    general = most_swings(light @ (0.2126, 0.7152, 0.0722), 0.1, fps, ceiling=0.8)
    red = most_swings(np.maximum(0, light @ (1, -1, -1)) * 320, 20, fps, marked=light[..., 0] >= 0.8 * light.sum(axis=-1))
    return np.maximum(general, red)


def flashes_too_often(clip):
    encoded = clip.rgb() / 255
    light = np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    frames, height, width, _ = light.shape
    quarters = [light[:, y : y + height // 2, x : x + width // 2].mean(axis=(1, 2)) for y in range(0, height // 2 + 1, 3) for x in range(0, width // 2 + 1, 4)]
    by_pixel = swings_a_second(light.reshape(frames, -1, 3), clip.fps)
    return (by_pixel > 6).mean() >= 0.25 or swings_a_second(np.stack(quarters, axis=1), clip.fps).max() > 6


def strobe(hz, fps=30, dark=(0, 0, 0), bright=(255, 255, 255), area=np.s_[:, :], seconds=4):
    lit = np.floor(np.arange(seconds * fps) / fps * hz * 2) % 2 == 1
    rgb = np.full((len(lit), HEIGHT, WIDTH, 3), dark, float)
    for frame in np.flatnonzero(lit):
        rgb[frame][area] = bright
    return Clip.of_rgb(rgb, fps)


def counter_phase():
    squares = (np.add.outer(np.arange(HEIGHT) // 6, np.arange(WIDTH) // 6) + np.arange(120)[:, None, None] // 2) % 2
    return Clip.of_luma(16 + 219 * squares)


def bursts(seed):
    rng = np.random.default_rng(seed)
    levels = np.concatenate([[level] * rng.choice([1, 1, 1, 2, 3, 5, 9, 40]) for level in [20, 220] * 30])
    return Clip.of_luma(levels[:, None, None] + np.zeros((HEIGHT, WIDTH)))


FLASHING: dict[str, Callable[[], Clip]] = {
    **{f"{hz} Hz at {fps} fps": partial(strobe, hz, fps) for hz, fps in ((3.4, 30), (5, 10), (8, 30), (15, 30), (30, 60))},
    "a quarter in the middle": lambda: strobe(6, area=np.s_[9:27, 16:48]),
    "a band": lambda: strobe(6, area=np.s_[:, 20:36]),
    "faint": lambda: strobe(6, dark=(150, 150, 150), bright=(176, 176, 176)),
    "red against green of the same brightness": lambda: strobe(6, dark=(0, 100, 0), bright=(170, 0, 0)),
    "counter-phase": counter_phase,
    **{f"bursts {seed}": partial(bursts, seed) for seed in range(6)},
}


@pytest.mark.parametrize("name", FLASHING)
def test_a_strobe_in_the_room(tmp_path, name):
    clip = FLASHING[name]()
    assert flashes_too_often(clip)
    assert not flashes_too_often(render(tmp_path, clip, "--play", "none"))


def limited(tmp_path, clip, *words, **settings):
    assert flashes_too_often(render(tmp_path, clip, *words, safety__flash_limit="off", **settings))
    return not flashes_too_often(render(tmp_path, clip, *words, **settings))


def test_a_hammered_button_with_black_and_white_pictures(tmp_path):
    (tmp_path / "f").mkdir()
    for colour in ("black", "white"):
        ffmpeg("-f", "lavfi", "-i", f"color={colour}", "-frames:v", 1, tmp_path / f"f/{colour}.png")
    presses = [word for n in range(16) for word in ("--play", f"transfer@{n / 10}")]
    assert limited(tmp_path, Clip.of_luma(np.full((60, HEIGHT, WIDTH), 128)), *presses, gesture__transfer__folder=tmp_path / "f")


def test_short_keyframes(tmp_path):
    half_white = np.full((60, HEIGHT, WIDTH), 16)
    half_white[:, :4] = 235
    push = dict(gesture__mosh__offset_y=64, gesture__mosh__reach="everywhere", lost__density=0)
    assert limited(tmp_path, Clip.of_luma(half_white), mosh__keyframe_ms=250, **push)


def test_an_artists_flashing_shader(tmp_path):
    (tmp_path / "f.frag").write_text("void mainImage(out vec4 c, in vec2 p) { c = vec4(mod(float(iFrame), 2.0)); }")
    assert limited(tmp_path, strobe(0, seconds=2), "--play", "none", picture__look=tmp_path / "f.frag")


def test_slow_changes_small_flashes_and_passers_by_are_untouched(tmp_path):
    for clip in (strobe(1.5), strobe(10, area=np.s_[:6, :8]), Clip.of_luma(walker(40, speed=5))):
        assert (render(tmp_path, clip, "--play", "none").y == clip.y).all()


def test_the_picture_comes_back_once_the_strobe_stops(tmp_path):
    clip = strobe(8, seconds=6)
    clip.y[60:] = 200
    assert (render(tmp_path, clip, "--play", "none").y[135:] == 200).all()


@pytest.mark.parametrize("gesture, picture", [("mosh", "current"), ("melt", "past"), ("melt", "room"), ("bloom", "current")])
@pytest.mark.parametrize("leaves_s", [3, 12])
def test_a_visitor_is_gone_in_time_though_the_button_is_taped_down(tmp_path, gesture, picture, leaves_s):
    fps, wall = 4, texture(160, 90, seed=1)
    scene = np.repeat(wall[None], (leaves_s + 14) * fps, axis=0)
    for n in range(leaves_s * fps):
        scene[n, 20:70, 40 + n % 4 :][:, :40] = 16 + 219 * (texture(40, 50, seed=2) > 128)
    settings = {f"gesture__{gesture}__picture": picture, f"gesture__{gesture}__past_s": 60, "safety__forget_s": 10}
    out = render(tmp_path, Clip.of_luma(scene, fps), "--play", f"{gesture}@{leaves_s - 1}", **settings).y
    trace = np.abs(out - wall).max(axis=(1, 2))
    assert trace[leaves_s * fps + 2] > 40
    assert trace[(leaves_s + 10) * fps :].max() <= 2
