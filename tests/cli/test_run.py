"""The running piece, offscreen."""

import json
import os
import signal
import stat

import numpy as np
import pytest

from support.clips import Clip, ffmpeg
from support.piece import OFFSCREEN, Piece
from support.program import moshbox
from support.waiting import until

TUNED = OFFSCREEN + "[mosh]\nblock_size = 24\nseed = 3\n"


@pytest.fixture
def piece(tmp_path):
    with Piece(tmp_path, TUNED) as running:
        yield running


def settle(piece):
    """Long enough for the piece to have looked at its INI several times."""
    start = piece.ask("status")["uptime_s"]
    piece.wait(lambda s: s["uptime_s"] > start + 1.2)


def test_press_release_and_status(piece):
    assert piece.command("status").stdout.startswith("All is well.")
    piece.command("press", "bloom")
    status = json.loads(piece.command("status", "--json").stdout)
    assert (status["gesture"], status["gestures_played"], status["config"]["path"]) == ("bloom", 1, str(piece.ini))
    assert all(status[part]["ok"] and status[part]["detail"] for part in ("camera", "display", "config"))
    piece.command("release")
    piece.command("release")
    assert piece.wait(lambda s: s["gesture"] is None and s["fps"] > 0)["gestures_played"] == 1
    assert "did you mean bloom" in piece.command("press", "blom", status=1).stderr


def test_a_press_shows_within_two_frames(tmp_path):
    Clip.of_luma(np.full((2, 90, 160), 16), fps=1).write(tmp_path / "black.y4m")
    with Piece(tmp_path, OFFSCREEN + "[camera]\nsource = black.y4m\n[gesture mosh]\npicture.look = two-face\n") as piece:
        with piece.connect() as connection, connection.makefile() as replies:
            connection.sendall(b"press\n")
            replies.readline()
        assert piece.screen()[0, 0, 0] == 255  # a snapshot is of the next frame


def test_the_socket_is_private_and_has_one_owner(piece):
    assert stat.S_IMODE(piece.socket.stat().st_mode) == 0o660
    assert "already running" in piece.command("run", status=1).stderr


def test_with_nothing_running(tmp_path):
    assert "not running" in moshbox("status", status=1, env={"MOSHBOX_SOCKET": "/nonexistent/control"}).stderr


def rewrite(path, text):
    path.write_text(text)


def rename_over(path, text):
    path.with_name("new").write_text(text)
    path.with_name("new").replace(path)


def move_aside(path, text):
    path.replace(path.with_name("old~"))
    path.write_text(text)


def through_a_link(path, text):
    (path.parent / "elsewhere").mkdir(exist_ok=True)
    (path.parent / "elsewhere/real.ini").write_text(text)
    if not path.is_symlink():
        path.unlink()
        path.symlink_to("elsewhere/real.ini")


@pytest.mark.parametrize("save", [rewrite, rename_over, move_aside, through_a_link])
def test_however_the_editor_saves(piece, save):
    for size in (32, 48):
        save(piece.ini, TUNED.replace("24", str(size)))
        until(lambda: piece.has(f"block_size = {size}"))
    assert piece.log().count("camera:") == 1


def test_a_bad_line_keeps_its_value_and_is_reported_once(piece):
    piece.ini.write_text(TUNED.replace("block_size = 24", "blok_size = 40").replace("seed = 3", "seed = 4"))
    until(lambda: piece.has("seed = 4"))
    settle(piece)
    assert piece.has("block_size = 24") and piece.log().count("did you mean block_size") == 1
    assert "moshbox.ini:8: [mosh] blok_size" in piece.command("status", status=1).stdout
    piece.ini.write_text(TUNED)
    piece.wait(lambda s: s["ok"])


def test_a_bad_ini_does_not_stop_it_starting(tmp_path):
    with Piece(tmp_path, OFFSCREEN + "nonsense\n") as piece:
        assert piece.screen().mean() > 20 and not piece.ask("status")["config"]["ok"]


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text(""), lambda path: path.write_text(TUNED[:-11])])
def test_a_deleted_or_half_saved_file_changes_nothing(piece, spoil):
    spoil(piece.ini)
    piece.wait(lambda s: not s["config"]["ok"])
    piece.process.send_signal(signal.SIGHUP)
    settle(piece)
    assert piece.has("block_size = 24") and piece.has("seed = 3")


def test_a_slow_save_is_waited_for(piece):
    with piece.ini.open("w") as file:
        file.write(OFFSCREEN)
        file.flush()
        settle(piece)
        assert piece.has("block_size = 24")
        file.write("[mosh]\nblock_size = 40\n")
    until(lambda: piece.has("block_size = 40"))


def test_a_shader_reloads_and_a_broken_one_leaves_the_last_good(piece):
    def paint(colour):
        (piece.folder / "mine.frag").write_text(f"void mainImage(out vec4 c, in vec2 p)\n{{\n\n    c = vec4({colour}, 1.0);\n}}\n")

    piece.ini.write_text(OFFSCREEN + "look = mine.frag\n")
    piece.wait(lambda s: "mine.frag: No such file" in s["config"]["detail"])
    for colour, shown in (("1.0, 0.0, 0.0", [255, 0, 0]), ("0.0, 0.0, 1.0", [0, 0, 255])):
        paint(colour)
        until(lambda: piece.screen()[0, 0].tolist() == shown)
    paint("oops")
    piece.wait(lambda s: "mine.frag:4" in s["config"]["detail"])
    assert piece.screen()[0, 0].tolist() == [0, 0, 255] and "mine.frag:4" in piece.log()


def test_the_pages_of_looks(piece):
    assert "view = looks" in piece.command("look", "next", status=1).stderr
    piece.ini.write_text(OFFSCREEN + "view = looks\n")
    until(lambda: piece.has("view = looks"))
    for word in ("previous", "2"):  # relief
        piece.command("look", word)
    assert np.ptp(piece.screen(), axis=-1).max() == 0
    piece.command("look", "back")
    colourful = np.ptp(piece.screen(), axis=-1)
    assert colourful[:30, :80].max() > 20 and colourful[45:, :80].max() == 0


def test_a_video_file_loops_and_standby_takes_over_without_one(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "color=blue:s=64x36:d=0.2", tmp_path / "clip.mp4")
    ffmpeg("-f", "lavfi", "-i", "color=lime", "-frames:v", 1, tmp_path / "sign.png")
    with Piece(tmp_path, OFFSCREEN + "[camera]\nsource = clip.mp4\n") as piece:
        piece.wait_frames(30)
        assert piece.screen()[0, 0, 2] > 240
        for standby, is_shown in {
            "tunnel": lambda rgb: rgb[..., 0].max() > 100 and rgb[..., 2].max() < 40,
            "black": lambda rgb: rgb.max() == 0,
            "sign.png": lambda rgb: rgb[..., 1].min() > 240,
        }.items():
            piece.ini.write_text(OFFSCREEN + f"standby = {standby}\n[camera]\nsource = {tmp_path}/moshbox.ini\n")
            until(lambda: is_shown(piece.screen()))
        assert "not a video" in piece.ask("status")["camera"]["detail"] and piece.log().count("not a video") == 1


def test_standby_moshes(tmp_path):
    with Piece(tmp_path, OFFSCREEN + f"standby = demo\n[camera]\nsource = {tmp_path}\n[motion]\ngain = 0\n") as piece:
        piece.command("press")
        piece.wait_frames(3)
        assert (piece.screen() == piece.screen()).all()


def test_record(piece):
    piece.command("record", piece.folder / "out.y4m", 1)
    frames = Clip.read(piece.folder / "out.y4m").y
    assert frames.shape == (30, 90, 160) and (frames[0] != frames[-1]).any()
    assert "picture's extension" in piece.command("snapshot", piece.folder / "out.mp4", status=1).stderr


def test_what_a_client_holds_or_sets_goes_with_it(piece):
    with piece.connect() as connection:
        connection.sendall(b"hold zoom\nset mosh.seed=9\nset mosh.seed=banana\n")
        piece.wait(lambda s: s["gesture"] == "zoom" and s["config"]["unsaved"] == 1)
        assert piece.has("seed = 9")
    piece.wait(lambda s: s["gesture"] is None)
    assert piece.has("seed = 3")


def test_hung_and_garbage_clients_do_no_harm(piece):
    def files():
        return len(os.listdir(f"/proc/{piece.process.pid}/fd"))

    before = files()
    clients = [piece.connect() for _ in range(60)]
    clients[-1].sendall(np.random.default_rng(0).bytes(5000))
    clients[-2].sendall(b"x" * 5000)
    clients[-3].sendall(b"settings\n" * 500)
    clients[-4].sendall(b"grab still\n" * 500)
    assert piece.wait_frames(20)["ok"]
    for client in clients:
        client.close()
    until(lambda: files() <= before)


def test_doctor_asks_the_running_piece(piece):
    report = piece.command("doctor", "-c", piece.ini, status=1).stdout
    assert "ok     camera    the demo scene" in report and "FAULT  renderer  llvmpipe" in report and "fix:" in report
