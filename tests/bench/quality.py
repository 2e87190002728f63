"""Prints motion-score's figures on cases that the motion was not tuned to, and fails if they slip."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from footage import DATA, DOCS, HERE
from support.program import command

OTHER_PHOTOS = "aero3.jpg apple.jpg butterfly.jpg chicky_512.png ela_original.jpg graf3.png left.jpg leuvenB.jpg orange.jpg right.jpg smarties.png stuff.jpg".split()
OTHER_FOOTAGE = [f"{DATA}/vtest.avi@400", f"{DOCS}/opencv4/html/box.mp4.gz@300", f"{DOCS}/opencv4/html/cup.mp4.gz@30"]
MOSHBOX = command("render", "{clip}", "/dev/null", "--flow", "{out}", "--play", "none")


def peer(name):
    return [HERE / "motion/peer", name, "{clip}", "{out}"]


def score(label, estimator, options):
    words = [HERE / "motion/motion-score", "--json", *map(str, options), "--", *estimator]
    result = subprocess.run(words, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    s = {**report["overall"], "still": max(report["scenes"][name]["false_motion"] for name in ("still", "flicker"))}
    gain = "" if s["gain_db"] is None else f"{s['gain_db']:.1f}"
    print(f"| {label} | {s['epe']:.2f} | {s['hit']:.1%} | {s['false_motion']:.2%} | {s['still']:.2%} | {gain} |", flush=True)
    return s


def holds(label, options, least_gain_db=0):
    s = score(f"**moshbox**, {label}", MOSHBOX, options)
    return s["epe"] <= 1 and s["hit"] >= 0.88 and s["false_motion"] <= 0.01 and s["still"] <= 0.0005 and (s["gain_db"] or 0) >= least_gain_db


def main(photos):
    for name in OTHER_PHOTOS:
        (photos / name).symlink_to(DATA / name)
    standard, other = ["--seed", 1], ["--seed", 21, "--footage", *OTHER_FOOTAGE]
    print("| | error px | hit | false motion | in `still` and `flicker` | gain dB |\n|---|---|---|---|---|---|")
    score("x264, seed 1", peer("x264"), standard)
    score("DIS medium, seed 1", peer("dis-medium-180"), standard)
    held = [holds("seed 1", standard, 11.5)]
    # How much there is to gain depends on the footage. 11.5 dB is 0.3 above this peer on the standard clips.
    rival = score("DIS medium, seed 21, other footage", peer("dis-medium-180"), other)
    held.append(holds("seed 21, other footage", other, rival["gain_db"] + 0.3))
    held.append(holds("seed 22", ["--seed", 22, "--footage"]))
    held.append(holds("seed 23, other photographs", ["--seed", 23, "--photos", photos, "--footage"]))
    return None if all(held) else "a row of moshbox's is below its target"


with tempfile.TemporaryDirectory() as scratch:
    sys.exit(main(Path(scratch)))
