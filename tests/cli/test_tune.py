"""`moshbox tune` over HTTP. tests/browser drives the page itself."""

import json
import os
import re
import socket
import stat
import tempfile
from pathlib import Path

import pytest

from support.piece import OFFSCREEN, Piece
from support.program import EMPTY_INI, moshbox
from support.tune import Tune
from support.waiting import until

INI = OFFSCREEN + "[mosh]\nseed = 3 ; lucky\n"


@pytest.fixture
def piece(tmp_path):
    with Piece(tmp_path, INI) as running:
        yield running


@pytest.fixture
def tune(piece):
    with Tune(env=piece.env) as running:
        yield running


def listening_address(port):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    return next(row[1].split(":")[0] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A")


def test_it_listens_on_loopback_with_a_fresh_token(piece):
    with Tune(env=piece.env) as first, Tune(env=piece.env) as second:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", first.address) and first.url.path != second.url.path
        assert listening_address(first.url.port) == "0100007F"
        assert "in use" in piece.command("tune", "--port", first.url.port, status=1).stderr
    assert first.rest == "" and f"ssh -L {first.url.port}:127.0.0.1:{first.url.port}" in first.said


def test_lan(piece):
    with Tune("--lan", env=piece.env) as tune:
        assert listening_address(tune.url.port) == "00000000"
    assert tune.said.count("█") > 100


def test_every_request_needs_the_token_and_our_own_origin(tune):
    for path in ("/", "/api/status", "/api/preview", "/tune.js", "/" + "0" * 32 + "/", tune.url.path[:-2] + "/api/status"):
        assert tune.request(path)[0] == 403
    assert tune.request("api/hold", '{"name": "mosh"}', {"Origin": "http://elsewhere.invalid"})[0] == 403
    assert tune.request("api/save")[0] == tune.request("../../etc/passwd")[0] == 404
    assert tune.request("api/preview")[1].startswith(b"\xff\xd8")


@pytest.mark.parametrize("name, value", [
    ("picture.look", "/tmp/x.frag"), ("picture.look", "x.frag"), ("camera.source", "demo"), ("gesture.transfer.folder", "/"),
    ("picture.standby", "black"), ("safety.flash_limit", "off"), ("gesture.new.radial", "1"), ("mosh.seed", "1\n[gpio]\nled = 4"),
])
def test_the_page_can_set_only_live_keys_and_name_no_file(tune, piece, name, value):
    tune.act("set", 400, name=name, value=value)
    assert piece.ask("status")["config"]["unsaved"] == 0


def test_every_live_key_has_a_control(tune):
    controls = json.loads(tune.request("api/controls/melt")[1])["controls"]
    assert len(controls) > 40 and all(control["help"] and control["value"] == control["default"] for control in controls if "seed" not in control["name"])
    for control in controls:
        tune.act("set", name=control["name"], value=control["default"])


def test_save_keeps_other_edits_and_the_files_mode(tune, piece):
    piece.ini.chmod(0o640)
    tune.act("set", name="mosh.seed", value="4")
    tune.act("set", name="look.mosaic.size", value="12")
    piece.ini.write_text("; edited\n" + INI)
    tune.act("save")
    assert piece.ini.read_text() == "; edited\n" + INI.replace("3 ;", "4 ;") + "\n[look mosaic]\nsize = 12\n"
    assert stat.S_IMODE(piece.ini.stat().st_mode) == 0o640


def test_save_never_overwrites_an_edit_of_the_same_key(tune, piece):
    tune.act("set", name="mosh.seed", value="4")
    piece.ini.write_text(edited := INI.replace("3 ;", "5 ;"))
    assert "mosh.seed has been edited" in tune.act("save", 400) and piece.ini.read_text() == edited
    tune.act("revert")
    until(lambda: piece.has("seed = 5"))


def test_save_says_when_it_will_not_outlast_a_reboot():
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder, Piece(Path(folder), INI) as piece, Tune(env=piece.env) as tune:
        tune.act("set", name="mosh.seed", value="4")
        assert "not outlast a reboot" in tune.act("save")


@pytest.mark.parametrize("name", ["bloom", "two words", "a]\n[gpio", ""])
def test_a_bad_name_for_a_gesture(tune, piece, name):
    tune.act("save-gesture", 400, name=name, base="mosh")
    assert piece.ini.read_text() == INI


def test_when_it_dies_changes_and_buttons_are_dropped(tune, piece):
    tune.act("set", name="mosh.seed", value="4")
    tune.act("hold", name="zoom")
    assert piece.has("seed = 4")
    tune.process.kill()
    piece.wait(lambda s: s["gesture"] is None and piece.has("seed = 3"))


def test_slow_and_oversized_clients_hold_up_nobody(tune, piece):
    slow = [socket.create_connection(("127.0.0.1", tune.url.port)) for _ in range(20)]
    for connection in slow:
        connection.sendall(f"POST {tune.url.path}api/set HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{{".encode())
    assert tune.request("api/set", headers={"Content-Length": str(10**9)}, body="")[0] == 413
    assert tune.request("api/set", "not json")[0] == 400
    assert json.loads(tune.request("api/status")[1])["frames"] < piece.wait_frames(5)["frames"]
    for connection in slow:
        connection.close()


def test_it_ends_when_left_unused(piece):
    with Tune("--idle", 1, env=piece.env) as tune:
        assert tune.process.wait(30) == 0


def test_a_clip_needs_no_piece_and_leaves_none_behind():
    with Tune("demo", "-c", EMPTY_INI, "--set", "picture.size=64x36") as tune:
        assert tune.request("api/preview")[0] == 200
        child = Path(f"/proc/{tune.process.pid}/task/{tune.process.pid}/children").read_text().strip()
    assert child and not os.path.exists(f"/proc/{child}")
    assert "No such file" in moshbox("tune", "gone.mp4", status=1).stderr
    assert "tune demo" in moshbox("tune", status=1, env={"MOSHBOX_SOCKET": "/nonexistent/control"}).stderr
