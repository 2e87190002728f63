"""The measured field. tests/bench scores it in full."""

import numpy as np
import pytest

from support.clips import Clip, pan, render, texture, walker


@pytest.fixture
def flow(tmp_path):
    def run(luma):
        render(tmp_path, Clip.of_luma(luma), "--flow", tmp_path / "flow", "--play", "none")
        fields = []
        for n in range(1, len(luma)):
            data = (tmp_path / f"flow/{n:06}.flo").read_bytes()
            width, height = np.frombuffer(data, "<i4", 2, 4)
            fields.append(np.frombuffer(data, "<f4", offset=12).reshape(height, width, 2))
        return np.array(fields)

    return run


@pytest.mark.parametrize("seed", range(6))
def test_any_pan_is_measured_from_the_first_pair_of_frames(flow, seed):
    rng = np.random.default_rng(seed)
    vector = rng.uniform(-1, 1, 2) * (2, 8, 22)[seed % 3]
    field = flow(pan(2, *vector, size=(640, 360), seed=seed))[0, 5:-5, 5:-5]
    assert np.percentile(np.linalg.norm(field - vector, axis=-1), 90) < 0.35


def test_a_portrait_picture(flow):
    field = flow(pan(2, 3, -2, size=(180, 320)))[0]
    assert field.shape == (80, 45, 2) and np.median(field, axis=(0, 1)) == pytest.approx((3, -2), abs=0.1)


def test_a_figure_moves_and_the_wall_is_exactly_still(flow):
    field = flow(walker(5))[-1]
    assert field[15:30, 15:25].mean(axis=(0, 1)) == pytest.approx((2, 0), abs=0.1)
    assert not field[:, 32:].any()


def test_a_dropped_frame_doubles_the_vector_once(flow):
    assert np.median(flow(pan(6, 2)[[0, 1, 2, 4, 5]])[..., 0], axis=(1, 2)) == pytest.approx([2, 2, 4, 2], abs=0.1)


def noisy(scene, sigma):
    return scene + np.random.default_rng(0).normal(0, sigma, np.shape(scene))


WALL = texture(640, 360, seed=3)
NO_MOTION = {
    "cuts": noisy([texture(640, 360, seed) for seed in range(8)], 1),
    "a covered lens": noisy([WALL] * 2 + [np.full_like(WALL, 20)] * 4 + [WALL] * 2, 2),
    "a blank wall": noisy(np.full((8, 360, 640), 150), 4),
    "exposure steps": noisy([16 + (WALL - 16) * gain for gain in (1, 1.1, 0.9, 1, 0.85, 1.05, 1, 1)], 1),
}


@pytest.mark.parametrize("scene", NO_MOTION)
def test_no_wild_vectors(flow, scene):
    assert flow(NO_MOTION[scene]).any(axis=-1).mean() < 0.0005
