"""On a GPU the program builds and tries every shader at the start, and reads pictures back in strips.
Mesa can be told to give another name for its renderer, which takes llvmpipe down those paths."""

import numpy as np

from support.clips import Clip, psnr, render, walker
from support.piece import OFFSCREEN, Piece
from support.program import moshbox

AS_A_GPU = {"force_gl_renderer": "V3D 4.2"}


def test_every_shader_passes_its_trial_and_the_picture_is_the_same(tmp_path, monkeypatch):
    clip = Clip.of_luma(walker(6))
    in_software = render(tmp_path, clip)
    for name, value in AS_A_GPU.items():
        monkeypatch.setenv(name, value)
    assert psnr(render(tmp_path, clip).y, in_software.y) > 45


def test_a_look_that_draws_nothing_is_reported(tmp_path):
    (tmp_path / "mine.frag").write_text("void mainImage(out vec4 colour, in vec2 pixel) { discard; }\n")
    result = moshbox("check", env=AS_A_GPU, status=1, picture__look=tmp_path / "mine.frag")
    assert "mine.frag: draws nothing on this GPU" in result.stderr


def test_snapshot_and_record(tmp_path):
    ini = OFFSCREEN.replace("160x90", "1280x720") + "view = testcard\n"
    with Piece(tmp_path, ini) as piece:
        whole = piece.screen()
    with Piece(tmp_path, ini, AS_A_GPU) as piece:
        assert piece.ask("status")["display"]["renderer"] == "V3D 4.2"
        assert np.array_equal(piece.screen(), whole)
        piece.command("record", tmp_path / "out.y4m", 0.2)
    assert Clip.read(tmp_path / "out.y4m").y.shape == (6, 360, 640)
