"""Files in and out."""

import json
import os
import pty
import signal
import subprocess

import numpy as np
import pytest

from support.clips import Clip, ffmpeg, pan, psnr, render, texture
from support.program import command, moshbox
from support.waiting import until


def streams(path):
    report = subprocess.run(["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", path], capture_output=True, check=True)
    return {stream["codec_type"]: stream for stream in json.loads(report.stdout)["streams"]}


@pytest.fixture
def source(tmp_path):
    return Clip.of_luma(pan(3, 1, size=(64, 36))).write(tmp_path / "source.y4m")


@pytest.mark.parametrize("extension", ["mp4", "mkv", "webm", "avi"])
def test_the_rate_and_the_sound_are_kept(tmp_path, extension):
    odd_name = tmp_path / "it's 100%d: a -clip.mp4"
    ffmpeg("-f", "lavfi", "-i", "testsrc=s=96x54:r=30000/1001:d=0.5", "-f", "lavfi", "-i", "sine=d=0.5", f"file:{odd_name}")
    moshbox("render", odd_name, out := tmp_path / f"-out: %d.{extension}")
    found = streams(out)
    assert (found["video"]["r_frame_rate"], found["video"]["nb_read_frames"]) == ("30000/1001", "15") and "audio" in found
    assert sorted(tmp_path.iterdir()) == [out, odd_name]


@pytest.mark.parametrize("size", [(161, 91), (1, 1), (3, 200), (2001, 17)])
def test_odd_sizes(tmp_path, size):
    clip = Clip.of_luma(np.random.default_rng(0).integers(16, 236, (2, size[1], size[0])))
    assert (render(tmp_path, clip, "--play", "none").y == clip.y).all()
    moshbox("render", tmp_path / "in.y4m", tmp_path / "out.mp4")
    video = streams(tmp_path / "out.mp4")["video"]
    assert (video["width"], video["height"]) == size


def test_rotated_phone_video_is_upright(tmp_path):
    wall = texture(96, 54)
    ffmpeg("-i", Clip.of_luma([wall]).write(tmp_path / "a.y4m"), "-crf", 4, tmp_path / "a.mp4")
    data, one = (tmp_path / "a.mp4").read_bytes(), (1 << 16).to_bytes(4, "big")
    identity, turned = one + bytes(12) + one, bytes(4) + one + bytes(4) + b"\xff\xff\0\0" + bytes(4)
    head, track = data.split(b"tkhd")
    (tmp_path / "phone.mp4").write_bytes(head + b"tkhd" + track.replace(identity, turned, 1))
    assert psnr(render(tmp_path, tmp_path / "phone.mp4", "--play", "none").y[0], np.rot90(wall, -1)) > 40


@pytest.mark.parametrize("tags", ["-colorspace bt709 -vf scale=out_color_matrix=bt709 -pix_fmt yuv420p", "-pix_fmt yuvj420p", "-pix_fmt yuv444p10le"])
def test_colours_are_kept(tmp_path, tags):
    ffmpeg("-f", "lavfi", "-i", "color=#c03060:s=64x36:d=0.2,format=rgb24", *tags.split(), "-crf", 4, tmp_path / "in.mp4")
    moshbox("render", tmp_path / "in.mp4", tmp_path / "out.mp4")
    assert list(ffmpeg("-i", tmp_path / "out.mp4", "-f", "rawvideo", "-pix_fmt", "rgb24", "-")[:3]) == pytest.approx([0xC0, 0x30, 0x60], abs=4)


def test_pipes_and_the_same_bytes_twice(tmp_path, source):
    piped = subprocess.run(command("render", "-", "-"), input=source.read_bytes(), capture_output=True, check=True)
    moshbox("render", source, tmp_path / "out.y4m")
    assert piped.stdout == (tmp_path / "out.y4m").read_bytes() and piped.stderr == b""


def test_the_working_size_and_the_cameras_mounting(tmp_path):
    wall = texture(128, 72)
    clip = Clip.of_luma([wall])
    assert render(tmp_path, clip, picture__size="64x64").y.shape == (1, 64, 64)
    assert psnr(render(tmp_path, clip, picture__mirror="on").y[0], wall[:, ::-1]) > 48
    cropped = render(tmp_path, clip, camera__upside_down="on", camera__crop="0 0 50 50", picture__size="64x36")
    assert psnr(cropped.y[0], wall[::-1, ::-1][:36, :64]) > 48


def test_the_demo_moves_and_cuts(tmp_path):
    out = render(tmp_path, "demo", "--play", "none", "--seconds", 4, picture__size="160x90", camera__fps=10).y.astype(int)
    change = np.abs(np.diff(out, axis=0)).mean(axis=(1, 2))
    assert len(out) == 40 and change.argmax() == 29 and change.min() > 0.5


@pytest.mark.parametrize("content, cause", [
    (None, "No such file"), (b"", "not a video"), (b"some notes\n" * 500, "not a video"),
    (b"YUV4MPEG2 W64 H36 F30:1\n", "has no frames"), (b"YUV4MPEG2 W64 H36 F30:1\nFRAME\n" + bytes(3456) + b"FRAME\nabc", "frame 2 is damaged"),
    (b"YUV4MPEG2 W99999 H99999 F30:1\n", "the limit is 8192"),
], ids=range(6))
def test_a_bad_input_leaves_the_old_output(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "in.txt").write_bytes(content)
    (tmp_path / "out.mp4").write_text("good")
    said = moshbox("render", tmp_path / "in.txt", tmp_path / "out.mp4", status=1).stderr
    assert "in.txt" in said and cause in said and said.count("\n") == 1
    assert (tmp_path / "out.mp4").read_text() == "good" and not list(tmp_path.glob(".*"))


def test_sound_alone_is_not_a_video(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "sine=d=0.1", tmp_path / "in.wav")
    assert "not a video" in moshbox("render", tmp_path / "in.wav", tmp_path / "out.mp4", status=1).stderr


@pytest.mark.parametrize("name, cause", [("no/out.mp4", "No such file"), ("out.nonsense", "no format"), ("out", "extension"), (".", "is a folder"), ("/dev/full", "No space")])
def test_a_bad_output(tmp_path, source, name, cause):
    assert cause in moshbox("render", source, tmp_path / name, status=1).stderr
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_the_input_is_never_overwritten(tmp_path, source, link):
    before, other = source.read_bytes(), tmp_path / "other.y4m"
    if link:
        link(source, other)
    assert "is the input" in moshbox("render", source, other if link else source, status=1).stderr
    assert source.read_bytes() == before


def test_an_interrupted_render_leaves_the_old_file(tmp_path):
    (tmp_path / "out.mp4").write_text("good")
    with subprocess.Popen(command("render", "demo", tmp_path / "out.mp4", "--seconds", 9999, picture__size="160x90"), stderr=subprocess.PIPE) as process:
        until(lambda: any(draft.stat().st_size for draft in tmp_path.glob(".*")))
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["good"]


def test_progress_on_a_terminal(tmp_path, source):
    ours, theirs = pty.openpty()
    subprocess.run(command("render", source, tmp_path / "out.y4m"), stderr=theirs, check=True)
    assert b"frame 1 of 3" in os.read(ours, 4096)


@pytest.mark.parametrize("play, cause", [("blom", "did you mean bloom"), ("mosh@2-1", "end after"), ("mosh@1,5", "in seconds"), ("mosh@", "in seconds")])
def test_a_bad_play(tmp_path, source, play, cause):
    assert cause in moshbox("render", source, tmp_path / "out.y4m", "--play", play, status=2).stderr
