"""Each [motion], [mosh] and [lost] key, seen in pixels. The clips are 180 lines high, so one of their
pixels is four of the INI's."""

import numpy as np
import pytest

from support.clips import Clip, pan, psnr, render, sharpness, shift_between, texture, walker

PLAIN = dict(motion__gain=1, mosh__residual_gain=0, mosh__mismatch=0, lost__density=0)


@pytest.fixture
def mosh(tmp_path):
    def run(luma, *words, fps=30, **settings):
        return render(tmp_path, Clip.of_luma(luma, fps), *words, **{**PLAIN, **settings}).y.astype(int)

    return run


def changed(frames, first=-2, second=-1):
    return np.abs(frames[first] - frames[second]) > 1


@pytest.mark.parametrize("gain", [1, 2.5, -1])
def test_gain(mosh, gain):
    out = mosh(pan(7, 2, -1), motion__gain=gain)
    assert shift_between(out[0], out[-1]) == pytest.approx((12 * gain, -6 * gain), abs=1)


@pytest.mark.parametrize("settings", [dict(motion__source="global"), dict(motion__parallax=0)])
def test_global_motion_follows_the_camera_and_not_a_figure(mosh, settings):
    out = mosh(pan(6, 2), **settings)
    assert shift_between(out[0], out[-1]) == (10, 0)
    assert not changed(mosh(walker(6), **settings), 0).any()


def test_parallax_exaggerates_a_figure(mosh):
    out = mosh(walker(4), motion__parallax=2)[:, 60:120, 58:98]
    assert shift_between(out[0], out[-1]) == (12, 0)


def test_noise_gate(mosh):
    faint = 128 + (walker(8) - 128) * 0.15 + np.random.default_rng(0).normal(0, 1.5, (8, 180, 320))
    assert changed(mosh(faint), 0).mean() > 0.02
    assert changed(mosh(faint, motion__noise_gate=8), 0).mean() < 0.002


@pytest.mark.parametrize("size", [32, 80])
def test_blocks_slide_as_rigid_tiles(mosh, size):
    out, side = mosh(pan(2, 0), mosh__block_size=size, gesture__mosh__jitter=12, gesture__mosh__reach="everywhere"), size // 4
    offsets = set()
    for y, x in ((y, x) for y in range(side, 120, side) for x in range(side, 200, side)):
        tile = out[1, y : y + side, x : x + side]
        matches = [(dx, dy) for dx in range(-4, 5) for dy in range(-4, 5) if (out[0, y + dy :, x + dx :][:side, :side] == tile).all()]
        assert matches
        offsets.add(matches[0])
    assert len(offsets) > 5


@pytest.mark.parametrize("blockiness, widest_tear", [(1, 3), (0, 1)])
def test_blockiness(mosh, blockiness, widest_tear):
    """A ramp of three levels a pixel is squeezed by 2.7 pixels a block, at its edges or all along."""
    ramp = np.broadcast_to(np.clip(128 + 3 * (np.arange(320) - 160), 20, 230), (2, 180, 320))
    out = mosh(ramp, mosh__block_size=64, mosh__blockiness=blockiness, gesture__mosh__radial=-60, gesture__mosh__reach="everywhere")
    assert round(np.diff(out[-1], axis=1).max() / 3) - 1 == widest_tear


@pytest.mark.parametrize("precision, moved", [(1, 0), (2, 10), (4, 5)])
def test_precision(mosh, precision, moved):
    out = mosh(pan(81, 0), mosh__precision=precision, mosh__skip_threshold=0, gesture__mosh__offset_x=0.3, gesture__mosh__reach="everywhere")
    assert shift_between(out[0], out[-1]) == pytest.approx((moved, 0), abs=1)


def test_a_dragged_picture_stays_sharp_unless_softened(mosh):
    drift = dict(gesture__mosh__offset_x=2, gesture__mosh__reach="everywhere")
    sharp, soft = (mosh(pan(60, 0), mosh__soften=soften, **drift)[:, :, 40:] for soften in ("off", "on"))
    assert sharpness(sharp[-1]) > 0.95 * sharpness(sharp[0])
    assert sharpness(soft[-1]) < 0.6 * sharpness(soft[0])


def test_skip_threshold(mosh):
    assert changed(mosh(pan(4, 1), mosh__skip_threshold=3)).mean() > 0.5
    assert changed(mosh(pan(4, 1), mosh__skip_threshold=6, mosh__residual_gain=1)).mean() < 0.01


def test_mismatch_shows_only_where_neighbours_disagree(mosh):
    differs = mosh(walker(3))[-1] != mosh(walker(3), mosh__mismatch=1)[-1]
    assert differs.sum() > 200 and not differs[:, 140:].any() and differs[70:110, 60:85].mean() < 0.05


def after_a_cut(mosh, **settings):
    """A plain grey shot, then a figure on a wall; and how much of the figure has been painted in."""
    scene = walker(20)
    out = mosh(np.concatenate([np.full((2, 180, 320), 128), scene]), mosh__block_size=16, **settings)[-1]
    assert (out[:, 170:] == 128).all(), "the still wall never shows through"
    figure = np.s_[55:125, 82:134]
    return out[figure] - 128, scene[-1][figure]


def test_the_edges_residual_paints_detail_but_not_masses(mosh):
    painted, figure = after_a_cut(mosh, mosh__residual_gain=1, mosh__residual_quant=100)
    assert np.corrcoef(np.diff(painted).ravel(), np.diff(figure).ravel())[0, 1] > 0.6
    assert painted.std() < 0.5 * figure.std()


def test_residual_gain_and_quant(mosh):
    full = np.abs(after_a_cut(mosh, mosh__residual_gain=1, mosh__residual_quant=100)[0]).mean()
    assert np.abs(after_a_cut(mosh, mosh__residual_gain=0.03, mosh__residual_quant=100)[0]).mean() < 0.5 * full
    assert not after_a_cut(mosh, mosh__residual_gain=1, mosh__residual_quant=1)[0].any()
    assert not after_a_cut(mosh)[0].any()


def test_the_codec_residual_is_the_true_prediction_error(mosh):
    """With no keyframe dropped and nothing skipped, a decoder gets the picture back."""
    scene = walker(12)
    wrong = dict(motion__gain=2, mosh__skip_threshold=0, mosh__residual_gain=1, mosh__residual_quant=64)
    assert psnr(mosh(scene, mosh__residual="codec", **wrong)[-1], scene[-1]) > 35
    assert psnr(mosh(scene, mosh__residual="edges", **wrong)[-1], scene[-1]) < 30


def test_residual_colour(tmp_path):
    clip = Clip.of_luma(walker(10))
    for n in range(1, 10):
        clip.v[n, 25:65, 20 + n : 50 + n] = 128 + 8 * n
    reds = [render(tmp_path, clip, mosh__residual="codec", mosh__residual_gain=1, mosh__residual_colour=colour).v[-1, 35:55, 35:50].mean() for colour in (0, 1)]
    assert reds[0] == 128 and reds[1] > 170


def test_keyframes(mosh):
    scene = pan(14, 2)
    out = mosh(scene, motion__gain=-1, mosh__keyframe_ms=200)
    assert [n for n in range(14) if psnr(out[n], scene[n]) > 45] == [0, 6, 12]


def recovered(mosh, fps, **settings):
    """Each frame's share of white, after a black picture is let go at 0.2 s."""
    scene = np.full((fps, 90, 160), 235)
    scene[0] = 16
    return (mosh(scene, "--play", "mosh@0-0.21", fps=fps, mosh__recover_ms=600, **settings) - 16) / 219


@pytest.mark.parametrize("fps", [10, 60])
def test_a_fade_takes_recover_ms_at_any_rate(mosh, fps):
    expected = np.clip((np.arange(fps) / fps - 0.2) / 0.6, 0, 1)
    assert recovered(mosh, fps).mean(axis=(1, 2)) == pytest.approx(expected, abs=0.02)


def test_the_other_recoveries(mosh):
    assert recovered(mosh, 10, mosh__recovery="keyframe").mean(axis=(1, 2))[1:5].tolist() == [0, 0, 1, 1]
    healing = recovered(mosh, 10, mosh__recovery="heal")
    assert set(np.unique(healing)) == {0, 1} and healing[5].mean() == pytest.approx(0.5, abs=0.05) and healing[8].all()


def test_the_seed_repeats_exactly(tmp_path):
    clip = Clip.of_luma(pan(16, 2))
    first, again, other = (render(tmp_path, clip, mosh__seed=seed).y for seed in (5, 5, 6))
    assert (first == again).all() and (first != other).any()


def lost(mosh, frames=40, **settings):
    """For each frame, the blocks that stood still while all the others were pushed."""
    push = dict(gesture__mosh__offset_x=8, gesture__mosh__reach="everywhere", picture__view="motion", safety__flash_limit="off")
    out = mosh(np.full((frames, 90, 160), 128), **{"lost__density": 1, "lost__delay_ms": 0, **push, **settings})
    return out[:, ::2, ::2] < 50


def run_lengths(cells, axis):
    """The mean length of a run of lost cells along an axis."""
    return cells.sum() / max(1, (np.diff(cells.astype(int), axis=axis, prepend=0) == 1).sum())


def test_lost_blocks_stick_in_the_picture(mosh):
    stuck = [1 - changed(mosh(pan(12, 3), lost__density=density, lost__delay_ms=0)).mean() for density in (0, 1)]
    assert stuck[1] > stuck[0] + 0.08


def test_lost_density_layers_and_variance(mosh):
    full = lost(mosh).mean()
    assert not lost(mosh, lost__density=0).any()
    assert 0.15 * full < lost(mosh, lost__density=0.3).mean() < 0.5 * full
    assert 0 < lost(mosh, lost__layers=1).mean() < 0.5 * full
    assert 0 < lost(mosh, lost__variance=0).mean() < 0.2 * full


def test_lost_scale_aspect_and_life(mosh):
    assert run_lengths(lost(mosh, lost__scale=4), 2) > 2 * run_lengths(lost(mosh, lost__scale=1), 2)
    wide, tall = lost(mosh, lost__aspect=3), lost(mosh, lost__aspect=0.3)
    assert run_lengths(wide, 2) > 3 * run_lengths(wide, 1) and run_lengths(tall, 1) > 1.5 * run_lengths(tall, 2)
    assert run_lengths(lost(mosh, lost__life_ms=1000), 0) > 4 * run_lengths(lost(mosh, lost__life_ms=50), 0)


def test_lost_delay(mosh):
    cells = lost(mosh, lost__delay_ms=500)
    assert not cells[:15].any() and cells[16:20].any()


def colourful(frames):
    rgb = np.stack([texture(320, 180, seed) for seed in range(3)], axis=-1)
    still = Clip.of_rgb(rgb[None])
    return Clip(*(plane.repeat(frames, axis=0) for plane in (still.y, still.u, still.v)))


def test_with_nothing_played_the_picture_is_unchanged(tmp_path):
    clip = colourful(3)
    out = render(tmp_path, clip, "--play", "none")
    assert (out.y == clip.y).all()
    for ours, theirs in ((out.u, clip.u), (out.v, clip.v)):  # doubled for the screen, and halved again for the file
        assert psnr(ours, theirs) > 36 and abs(ours.mean() - theirs.mean()) < 0.5


def test_after_recovery_it_is_clean_again(tmp_path):
    clip = Clip.of_luma(walker(40))
    out = render(tmp_path, clip, "--play", "mosh@0-0.5")
    assert psnr(out.y[14], clip.y[14]) < 32 and (out.y[33:] == clip.y[33:]).all()


def test_a_still_noisy_scene_holds_for_600_frames(tmp_path):
    clip = colourful(600)
    clip.y = np.clip(clip.y + np.random.default_rng(0).normal(0, 2, clip.y.shape), 0, 255).astype(np.uint8)
    out = render(tmp_path, clip)
    for plane in (out.y, out.u, out.v):
        assert (plane[-1] == plane[0]).mean() > 0.999
    assert psnr(out.y[-1], clip.y[0]) > 45
