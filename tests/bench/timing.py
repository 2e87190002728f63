"""Times whole processes on this machine's software renderer.   usage: timing.py [BASELINE_SHADER]"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from footage import baseline_command, cut
from support.piece import OFFSCREEN, Piece
from support.program import ROOT, command


def timed(words):
    """Seconds, and the peak resident MB of the largest process."""
    start = time.monotonic()
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    usage = os.wait4(process.pid, 0)
    assert usage[1] == 0, words
    return time.monotonic() - start, usage[2].ru_maxrss / 1024


def time_renders(folder):
    print("| input | moshbox, frames a second | peak MB | baseline, frames a second | ratio |\n|---|---|---|---|---|")
    for size in ("640x360", "1280x720", "3840x2160"):
        second = cut("cup", folder / "second.mp4", size, 30, 60, "-preset", "veryfast")
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-stream_loop", "59", "-i", second, "-c", "copy", folder / "minute.mp4"], check=True)
        timed(command("render", second, "/dev/null", "--seconds", 0.1))  # fills Mesa's shader cache
        for name, frames in (("second", 30), ("minute", 1800)):
            runs = [timed(command("render", folder / f"{name}.mp4", "/dev/null")) for _ in range(3 if frames == 30 else 1)]
            seconds, peak = min(runs)
            theirs = "|"
            for shader in sys.argv[1:]:
                # Its rate does not depend on length, so five seconds stand for the minute at 4K.
                count = min(frames, 150) if size == "3840x2160" else frames
                timed(baseline_command(shader, folder, size, 2))
                rate = count / min(timed(baseline_command(shader, folder, size, count))[0] for _ in runs)
                theirs = f"{rate:.1f} | {frames / seconds / rate:.1f}"
            print(f"| {size}, {frames // 30} s of H.264 | {frames / seconds:.1f} | {peak:.0f} | {theirs} |", flush=True)


def median_ms(action, rounds=9):
    times = []
    for round_ in range(rounds):
        start = time.monotonic()
        action(round_)
        times.append(1000 * (time.monotonic() - start))
    return statistics.median(times)


def time_commands(folder):
    print("\n| action | ms |\n|---|---|")
    ini = OFFSCREEN.replace("160x90", "640x360")
    with Piece(folder, ini) as piece, subprocess.Popen(command("tune", "--port", 0), env={**os.environ, **piece.env}, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as tune:
        assert tune.stdout
        address = tune.stdout.readline().strip()

        def save(round_):
            piece.ini.write_text(f"{ini}[mosh]\nseed = {100 + round_}\n")
            while not piece.has(f"seed = {100 + round_}"):
                time.sleep(0.01)

        def slide(round_):
            urllib.request.urlopen(f"{address}api/set", b'{"name": "motion.gain", "value": "%d"}' % (round_ % 8)).close()
            urllib.request.urlopen(f"{address}api/preview").close()

        actions = {
            "`check`": lambda _: piece.command("check", ROOT / "etc/moshbox.ini"),
            "`status`": lambda _: piece.command("status"),
            "`snapshot`, 640x360": lambda _: piece.command("snapshot", folder / "s.png"),
            "saving the INI, until it applies": save,
            "a change on the tuning page, until a frame drawn with it is back": slide,
        }
        for name, action in actions.items():
            print(f"| {name} | {median_ms(action):.0f} |", flush=True)
        tune.terminate()


with tempfile.TemporaryDirectory() as scratch:
    time_commands(Path(scratch))
    print()
    time_renders(Path(scratch))
