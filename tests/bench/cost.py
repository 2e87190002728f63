"""Prints the modelled cost of each gesture and look, and fails if one is over its budget, has a loop
or a spill, or if any shader does not compile for a Pi.   usage: cost.py [BASELINE_SHADER]"""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

from footage import DATA, HERE, baseline_command, cut
from support.program import ROOT, command, listed

SIZES = {"1920x1080": ("pi4", "pi5"), "1280x720": ("pi3",)}
HELD = {"pi4": 16.5, "pi5": 10.0, "pi3": 20.0}
FRAMES = 12
failures = []


def model(words, boards, *options):
    flags = [word for board in boards for word in ("--board", board)]
    result = subprocess.run([HERE / "gpu_cost/pi-gpu-cost", "--json", *flags, *options, "--", *words], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def check_shaders(name, report):
    for program, boards in report["programs"].items():
        for board, stats in boards.items():
            if not stats["compiles"] or stats["spills"] or stats["loops"]:
                failures.append(f"{name}: '{program}' does not compile, spills or loops on the {board}")
    if report["undercounted"]:
        failures.append(f"{name}: {report['warnings']}")


def row(folder, name, budget, *words, **settings):
    worst = {}
    for size, boards in SIZES.items():
        report = model(command("render", folder / f"{size}.y4m", "/dev/null", *words, **settings), boards)
        check_shaders(name, report)
        worst |= {board: report["boards"][board]["worst_frame_ms"] or math.inf for board in boards}
    failures.extend(f"{name}: over {budget[board]:.1f} ms on the {board}" for board in worst if worst[board] > budget[board])
    print(f"| {name} | {' | '.join(f'{ms:.1f}' for ms in worst.values())} |", flush=True)
    return worst


def check_every_variant(folder):
    """`bench` builds every program, in every variant, whether or not it draws with it. Only a Pi 3 has a size limit."""
    for name, words in {"all": command("bench"), "demo": command("render", "demo", "/dev/null", "--seconds", 0.1)}.items():
        check_shaders(name, model(words, ["pi3"], "--frames", "1"))
    for example in (ROOT / "examples").glob("*.frag"):
        check_shaders(example.name, model(command("render", folder / "1280x720.y4m", "/dev/null", "--seconds", 0.1, picture__look=example), ["pi3"]))


def main(folder):
    for size in SIZES:
        cut("box", folder / f"{size}.y4m", size, FRAMES, 120)
    print("| modelled ms, worst frame | Pi 4, 1080p | Pi 5, 1080p | Pi 3, 720p |\n|---|---|---|---|")
    for shader in sys.argv[1:]:
        reports = [(model(baseline_command(shader, folder, size, 2), boards, "--loop-trips", "1"), boards) for size, boards in SIZES.items()]
        print("| the reference shader | " + " | ".join(f"{report['boards'][board]['frame_ms']:.1f}" for report, boards in reports for board in boards) + " |")
    held = row(folder, "`mosh`", HELD)
    row(folder, "nothing playing", {board: ms / 2 for board, ms in held.items()}, "--play", "none")
    for name in listed("gesture")[1:]:
        row(folder, f"`{name}`", {board: ms * 4 / 3 for board, ms in HELD.items()}, "--play", name, gesture__transfer__folder=DATA / "home.jpg")
    for name in listed("look")[1:]:
        row(folder, f"`mosh` with the look `{name}`", dict.fromkeys(HELD, 30), picture__look=name)
    check_every_variant(folder)


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
sys.exit("\n".join(failures) or None)
