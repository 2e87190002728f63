"""Real footage, from Debian's opencv-doc, and the baseline's runner."""

import gzip
import subprocess
from pathlib import Path

from support.clips import ffmpeg

HERE = Path(__file__).resolve().parent
DOCS = Path("/usr/share/doc/opencv-doc")
DATA = DOCS / "examples/data"


def cut(name: str, output: Path, size: str, frames: int, start: int = 0, *options: str) -> Path:
    """Some frames of vtest, box or cup, cropped to fill the size, at 30 a second."""
    source = DATA / "vtest.avi"
    if name != "vtest":
        source = output.with_name(f"{name}-source.mp4")
        source.write_bytes(gzip.decompress((DOCS / f"opencv4/html/{name}.mp4.gz").read_bytes()))
    shape = size.replace("x", ":")
    chain = f"trim=start_frame={start},scale={shape}:force_original_aspect_ratio=increase,crop={shape},setsar=1,settb=1/30,setpts=N"
    ffmpeg("-stream_loop", -1, "-i", source, "-an", "-vf", chain, "-r", 30, "-frames:v", frames, "-pix_fmt", "yuv420p", *options, output)
    return output


def baseline_command(shader: str, folder: Path, size: str, frames: int) -> list[str]:
    program = folder / "baseline"
    subprocess.run(["cc", "-O2", "-o", program, HERE / "gpu_cost/baseline.c", "-lEGL", "-lGLESv2"], check=True)
    return [str(program), shader, *size.split("x"), str(frames)]
