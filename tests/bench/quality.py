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
ESTIMATOR = command("render", "{clip}", "/dev/null", "--flow", "{out}", "--play", "none")


def score(*options):
    words = [HERE / "motion/motion-score", "--json", *map(str, options), "--", *ESTIMATOR]
    report = json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout)
    return {**report["overall"], "still": max(report["scenes"][name]["false_motion"] for name in ("still", "flicker"))}


def main(photos):
    for name in OTHER_PHOTOS:
        (photos / name).symlink_to(DATA / name)
    cases = {
        "seed 1, the standard clips": ["--seed", 1],
        "seed 11, other footage": ["--seed", 11, "--footage", *OTHER_FOOTAGE],
        "seed 12": ["--seed", 12, "--footage"],
        "seed 13": ["--seed", 13, "--footage"],
        "seed 14, other photographs": ["--seed", 14, "--photos", photos, "--footage"],
    }
    print("| case | error px | hit | false motion | in `still` and `flicker` | gain dB |\n|---|---|---|---|---|---|")
    slipped = []
    for name, options in cases.items():
        s = score(*options)
        gain = "" if s["gain_db"] is None else f"{s['gain_db']:.1f}"
        print(f"| {name} | {s['epe']:.2f} | {s['hit']:.1%} | {s['false_motion']:.2%} | {s['still']:.2%} | {gain} |", flush=True)
        if s["epe"] > 1 or s["hit"] < 0.88 or s["false_motion"] > 0.01 or s["still"] > 0.0005 or (gain and s["gain_db"] < 11.5):
            slipped.append(name)
    return slipped and f"below target: {', '.join(slipped)}"


with tempfile.TemporaryDirectory() as scratch:
    sys.exit(main(Path(scratch)) or None)
