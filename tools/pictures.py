"""Remakes the manual's pictures, from the demo scene.   usage: pictures.py FOLDER"""

import sys
import tempfile
from pathlib import Path

from support.clips import ffmpeg
from support.piece import OFFSCREEN, Piece
from support.program import MOSHBOX, listed, moshbox

# Each view of the demo lasts three seconds. These are (press, picture), in seconds.
MOMENTS = {"melt": (6.2, 7.6), "bloom": (0.4, 1.7), "pulse": (1, 1.39), "dropout": (1, 1.39), "echo": (0.8, 2.3)}
USUAL_MOMENT = (0.4, 2.2)


def picture(output: Path, at_s: float, *words: str, size: str = "640x360", **settings: object) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        clip = Path(scratch) / "clip.y4m"
        moshbox("render", "demo", clip, "--seconds", at_s + 0.05, *words, picture__size=size, **settings)
        ffmpeg("-ss", at_s, "-i", clip, "-frames:v", 1, "-q:v", 4, output)


def standby(output: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        ini = OFFSCREEN.replace("160x90", "960x540") + "[camera]\nsource = absent\n"
        with Piece(Path(scratch), ini) as piece:
            piece.command("snapshot", Path(scratch) / "standby.png")
        ffmpeg("-i", Path(scratch) / "standby.png", "-q:v", 5, output)


def tuning_page(output: Path) -> None:
    laptop, phone = (Path(MOSHBOX).with_name(f"tune-{screen}.png") for screen in ("laptop", "phone"))
    side_by_side = "[0]pad=iw+24:ih:color=white[laptop];[1]scale=-2:800[phone];[laptop][phone]hstack"
    ffmpeg("-i", laptop, "-i", phone, "-filter_complex", side_by_side, "-q:v", 4, output)


def main(folder: Path) -> None:
    tuning_page(folder / "tune.jpg")
    picture(folder / "moshbox.jpg", 4.3, "--play", "mosh@2.6", size="1280x720")
    picture(folder / "overview.jpg", 1, "--play", "none", size="960x540", picture__view="looks")
    standby(folder / "standby.jpg")
    for name in listed("look"):
        picture(folder / f"look-{name}.jpg", 1.5, "--play", "none", size="960x540", picture__look=name)
    for name in listed("gesture"):
        press_s, at_s = MOMENTS.get(name, USUAL_MOMENT)
        picture(folder / f"gesture-{name}.jpg", at_s, "--play", f"{name}@{press_s}", gesture__transfer__folder=folder / "look-lanterns.jpg")


main(Path(sys.argv[1]).resolve())
