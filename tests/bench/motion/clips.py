"""Makes the clips that motion-score uses: scenes with known motion, and cuts of real footage."""

import gzip
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

INSTALL = "apt-get install python3-numpy python3-opencv opencv-doc ffmpeg"

try:
    import cv2
    import numpy as np
    from numpy.random import Generator
    from numpy.typing import NDArray
except ImportError as missing:
    sys.exit(f"motion-score: {missing}; run: {INSTALL}")

Array = NDArray[Any]

WIDTH, HEIGHT, BLOCK = 1280, 720, 16
COLS, ROWS = WIDTH // BLOCK, HEIGHT // BLOCK
FRAME_BYTES = WIDTH * HEIGHT * 3 // 2
Y4M_HEADER = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F30:1 Ip A1:1 C420jpeg\n".encode()
FRAMES = 16
FIRST_SCORED = 2
FOOTAGE_START = 30  # unless FILE@FRAME says otherwise; earlier if the file is short
MIN_PHOTO_SIDE = 256
MIXED = -1  # layer label of a pixel that shows more than one layer

DOCS = Path("/usr/share/doc/opencv-doc")
DATA = DOCS / "examples/data"
FOOTAGE = [f"{DATA}/vtest.avi", f"{DOCS}/opencv4/html/box.mp4.gz@120", f"{DOCS}/opencv4/html/cup.mp4.gz@80"]
PHOTOS = """aero1.jpg aloeL.jpg baboon.jpg basketball1.png board.jpg building.jpg
    fruits.jpg graf1.png home.jpg leuvenA.jpg messi5.jpg rubberwhale1.png
    squirrel_cls.jpg starry_night.jpg""".split()

# Silhouettes as ellipses: centre x, centre y, radius x, radius y, in shape heights.
PERSON = ((0, -0.40, 0.07, 0.09), (0, -0.10, 0.15, 0.24), (-0.16, -0.08, 0.05, 0.19),
          (0.16, -0.08, 0.05, 0.19), (-0.07, 0.24, 0.07, 0.25), (0.07, 0.24, 0.07, 0.25))
HAND = ((0, 0.15, 0.30, 0.33), (-0.21, -0.14, 0.08, 0.26), (-0.07, -0.20, 0.08, 0.28),
        (0.07, -0.20, 0.08, 0.28), (0.21, -0.14, 0.08, 0.26), (0.33, 0.10, 0.10, 0.17))


class Failure(Exception):
    """A problem to report to the user in one line."""


@dataclass(frozen=True)
class Scene:
    people: int = 0
    hands: int = 0
    speed: tuple[float, float] = (0, 0)  # of the shapes, px/frame
    shutter: float = 0  # motion blur, as a share of the frame time
    noise: float = 1.5  # luma sigma, grey levels
    contrast: float = 1  # of the whole picture
    clothing: float = 1  # contrast of the texture within shapes
    flicker: float = 0
    camera_moves: bool = False


SCENES = {
    "still": Scene(noise=6),
    "flicker": Scene(flicker=0.08),
    "slow": Scene(people=3, speed=(0.5, 3)),
    "walk": Scene(people=3, speed=(4, 16)),
    "wave": Scene(hands=5, speed=(20, 48), shutter=0.5),
    "pan": Scene(camera_moves=True),
    "dim": Scene(people=3, speed=(4, 16), noise=4, contrast=0.4, clothing=0.4),
}


@dataclass(frozen=True)
class Layer:
    image: Array  # float YUV
    alpha: Array
    poses: list[Array]  # per frame, a 3x3 matrix from image to frame coordinates


def photo_patch(path: Path, width: int, height: int, rng: Generator) -> Array:
    """A random crop of a photograph scaled to cover the frame, as BT.601 YUV."""
    bgr = cv2.imread(str(path))
    scale = max(WIDTH / bgr.shape[1], HEIGHT / bgr.shape[0]) * rng.uniform(1.01, 1.15)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    bgr = cv2.resize(bgr, None, fx=scale, fy=scale, interpolation=method)
    x, y = rng.integers(bgr.shape[1] - width + 1), rng.integers(bgr.shape[0] - height + 1)
    bgr = bgr[y : y + height, x : x + width].astype(np.float32)
    to_yuv = [[0.098, 0.504, 0.257, 16], [0.439, -0.291, -0.148, 128], [-0.071, -0.368, 0.439, 128]]
    return np.asarray(cv2.transform(bgr, np.array(to_yuv)))


def pose(image: Array, centre: Array, angle: float, zoom: float = 1) -> Array:
    """The matrix that turns and zooms an image and puts its middle at `centre`."""
    cos, sin = zoom * np.cos(angle), zoom * np.sin(angle)
    matrix = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    matrix[:2, 2] = centre - matrix[:2, :2] @ (image.shape[1] / 2, image.shape[0] / 2)
    return matrix


def path_around(centre: tuple[float, float], speeds: Array, headings: Array) -> Array:
    steps = speeds[:, None] * np.stack([np.cos(headings), np.sin(headings)], axis=1)
    points = np.cumsum(steps, axis=0)
    return np.asarray(points - points.mean(axis=0) + centre)


def background(scene: Scene, photos: Iterator[Path], rng: Generator) -> Layer:
    """Four photographs, so that no score hangs on one being bare or busy."""
    margin = 200 if scene.camera_moves else 0
    tiles = [photo_patch(next(photos), WIDTH // 2 + margin, HEIGHT // 2 + margin, rng) for _ in range(4)]
    image = np.vstack([np.hstack(tiles[:2]), np.hstack(tiles[2:])])
    poses = [np.eye(3)] * FRAMES
    if scene.camera_moves:
        time = np.arange(FRAMES) - FRAMES / 2
        speeds = np.linspace(rng.uniform(5, 14), rng.uniform(5, 14), FRAMES)
        headings = rng.uniform(0, 2 * np.pi) + rng.uniform(-0.05, 0.05) * time
        points = path_around((WIDTH / 2, HEIGHT / 2), speeds, headings)
        roll, zoom = rng.uniform(0.002, 0.005, 2) * rng.choice([-1, 1], 2)
        poses = [pose(image, p, roll * t, np.exp(zoom * t)) for p, t in zip(points, time)]
    return Layer(image, np.ones(image.shape[:2], np.float32), poses)


def shape(scene: Scene, photo: Path, place: float, pace: float, rng: Generator) -> Layer:
    """A person or hand, `place` across the frame and `pace` up the speed range (0 to 1)."""
    time = np.arange(FRAMES)
    if scene.hands:
        outline, size, y = HAND, int(rng.uniform(150, 220)), rng.uniform(0.25, 0.75)
        reversals = (time + rng.integers(6)) // rng.integers(5, 8)
        headings = rng.uniform(0, 2 * np.pi) + rng.uniform(-0.12, 0.12) * time + np.pi * reversals
        angles = rng.uniform(-0.6, 0.6) + rng.uniform(-0.015, 0.015) * time
    else:
        outline, size, y = PERSON, int(rng.uniform(480, 700)), rng.uniform(0.45, 0.6)
        bob = 0.2 * np.sin(0.4 * time + rng.uniform(0, 2 * np.pi))
        headings = np.pi * rng.integers(2) + rng.uniform(-0.4, 0.4) + bob
        angles = rng.uniform(-0.1, 0.1) + rng.uniform(-1e-4, 1e-4) * scene.speed[0] * time
    surge = 0.15 * np.sin(0.4 * time + rng.uniform(0, 2 * np.pi))
    speeds = np.interp(pace + surge, (0, 1), scene.speed)
    points = path_around((place * WIDTH, y * HEIGHT), speeds, headings)

    image = photo_patch(photo, size, size, rng)
    mean = image.mean(axis=(0, 1))
    image = mean + (image - mean) * scene.clothing
    v, u = (np.mgrid[:size, :size] + 0.5) / size - 0.5
    u /= rng.uniform(0.9, 1.15)
    inside = [((u - cx) / rx) ** 2 + ((v - cy) / ry) ** 2 < 1 for cx, cy, rx, ry in outline]
    alpha = cv2.GaussianBlur(np.any(inside, axis=0).astype(np.float32), (3, 3), 0)
    return Layer(image, alpha, [pose(image, p, a) for p, a in zip(points, angles)])


def draw(layer: Layer, n: int, shutter: float) -> tuple[Array, Array]:
    """A layer's premultiplied colour and its coverage in frame n."""
    source = np.dstack([layer.image * layer.alpha[..., None], layer.alpha])
    step = layer.poses[max(n, 1)] - layer.poses[max(n, 1) - 1]
    blurred = shutter > 0 and step.any()
    moments = np.linspace(-shutter / 2, shutter / 2, 17) if blurred else np.zeros(1)
    matrices = [(layer.poses[n] + moment * step)[:2] for moment in moments]

    height, width = layer.alpha.shape
    corners = np.hstack([m @ [[0, width, 0, width], [0, 0, height, height], [1] * 4] for m in matrices])
    x0, y0 = np.clip(corners.min(axis=1).astype(int), 0, (WIDTH - 1, HEIGHT - 1))
    x1, y1 = np.clip(corners.max(axis=1).astype(int) + 2, (x0 + 1, y0 + 1), (WIDTH, HEIGHT))
    method = cv2.INTER_LINEAR if blurred or not step.any() else cv2.INTER_LANCZOS4
    drawn = np.zeros((HEIGHT, WIDTH, 4), np.float32)
    for matrix in matrices:
        local = matrix - [[0, 0, x0], [0, 0, y0]]
        warped = cv2.warpAffine(source, local, (int(x1 - x0), int(y1 - y0)), flags=method)
        drawn[y0:y1, x0:x1] += warped / len(matrices)
    return drawn[..., :3], drawn[..., 3]


def expose(scene: Scene, picture: Array, gain: Array, rng: Generator) -> bytes:
    """One yuv420p frame as a camera would deliver it. Noise has a grain of about 2 px."""
    black = np.array([16, 128, 128], np.float32)
    picture = black + (picture - black) * (scene.contrast * gain).astype(np.float32)[:, None, None]
    chroma = cv2.resize(picture, (WIDTH // 2, HEIGHT // 2), interpolation=cv2.INTER_AREA)
    frame = b""
    for plane, sigma in ((picture[..., 0], 1), (chroma[..., 1], 0.5), (chroma[..., 2], 0.5)):
        grain = cv2.GaussianBlur(rng.standard_normal(plane.shape, np.float32), (0, 0), 0.6)
        noisy = plane + grain * (sigma * scene.noise / grain.std())
        frame += np.clip(np.rint(noisy), 0, 255).astype(np.uint8).tobytes()
    return frame


def row_gains(scene: Scene, rng: Generator) -> Iterator[Array]:
    """Per frame: exposure steps times 100 Hz flicker, banded by a rolling shutter."""
    phase = rng.uniform(0, 2 * np.pi) + np.linspace(0, 2 * np.pi * rng.uniform(0.5, 2), HEIGHT)
    hold = rng.integers(3, 6)
    for n in range(FRAMES):
        exposure = 1 + scene.flicker * (0, 1, 0, -1)[n // hold % 4]
        yield exposure * (1 + scene.flicker * np.sin(phase + 2 * np.pi * n * 100 / 30))


def block_truth(layers: list[Layer], n: int, labels: Array, before: Array) -> tuple[Array, Array]:
    """Each block's motion, and whether it shows one layer that frame n-1 also showed."""
    blocks = labels.reshape(ROWS, BLOCK, COLS, BLOCK)
    lowest, highest = blocks.min(axis=(1, 3)), blocks.max(axis=(1, 3))
    y, x = np.mgrid[:ROWS, :COLS] * BLOCK + (BLOCK - 1) / 2
    centres = np.dstack([x, y, np.ones_like(x)])
    flow = np.zeros((ROWS, COLS, 2), np.float32)
    for index, layer in enumerate(layers):
        moved = centres - centres @ (layer.poses[n - 1] @ np.linalg.inv(layer.poses[n])).T
        here = labels[BLOCK // 2 :: BLOCK, BLOCK // 2 :: BLOCK] == index
        flow[here] = moved[here][:, :2]
    source = cv2.remap(before, source_map(flow), None, cv2.INTER_NEAREST, borderValue=MIXED)
    seen = (source == labels).reshape(ROWS, BLOCK, COLS, BLOCK).all(axis=(1, 3))
    return flow, seen & (lowest == highest) & (lowest != MIXED)


def make_scene(name: str, seed: int, photos: list[Path], clip: Path) -> None:
    scene = SCENES[name]
    rng = np.random.default_rng([seed, *name.encode()])
    count = scene.people + scene.hands
    shuffled = cycle(photos[i] for i in rng.permutation(len(photos)))
    layers = [background(scene, shuffled, rng)]
    for i, rank in enumerate(rng.permutation(count)):
        place, pace = (i + rng.uniform(0.35, 0.65)) / count, (rank + rng.uniform()) / count
        layers.append(shape(scene, next(shuffled), place, pace, rng))

    frames = []
    flow: Array = np.zeros((FRAMES, ROWS, COLS, 2), np.float32)
    valid: Array = np.zeros((FRAMES, ROWS, COLS), bool)
    labels = np.zeros((HEIGHT, WIDTH), np.int16)
    for n, gain in enumerate(row_gains(scene, rng)):
        picture: Array = np.zeros((HEIGHT, WIDTH, 3), np.float32)
        before, labels = labels, np.zeros_like(labels)
        for index, layer in enumerate(layers):
            colour, cover = draw(layer, n, scene.shutter)
            picture = colour + picture * (1 - cover[..., None])
            labels[cover > 0.02] = MIXED
            labels[cover > 0.98] = index
        frames.append(expose(scene, picture, gain, rng))
        if n > 0:
            flow[n], valid[n] = block_truth(layers, n, labels, before)
    np.savez_compressed(clip.with_suffix(".npz"), flow=flow, valid=valid)
    write_y4m(clip, frames)


def make_footage(source: Path, start: int, clip: Path) -> None:
    if not shutil.which("ffmpeg"):
        raise Failure(f"ffmpeg is missing; run: {INSTALL}")
    fit = f"scale={WIDTH}:{HEIGHT}:force_original_aspect_ratio=increase,crop={WIDTH}:{HEIGHT}"
    with tempfile.TemporaryDirectory(prefix="motion-score-") as scratch:
        video = source.resolve()
        if source.suffix == ".gz":
            video = Path(scratch) / source.stem
            video.write_bytes(gzip.decompress(source.read_bytes()))
        command = ["ffmpeg", "-nostdin", "-v", "fatal", "-i", str(video), "-vf", fit,
                   "-fps_mode", "passthrough", "-frames:v", str(start + FRAMES),
                   "-pix_fmt", "yuv420p", "-f", "rawvideo", "-"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as ffmpeg:
            assert ffmpeg.stdout
            frames = deque(iter(partial(ffmpeg.stdout.read, FRAME_BYTES), b""), FRAMES)
    if len(frames) < FRAMES:
        raise Failure(f"{source}: could not decode {FRAMES} frames of video")
    write_y4m(clip, list(frames))


def write_y4m(clip: Path, frames: list[bytes]) -> None:
    clip.write_bytes(Y4M_HEADER + b"".join(b"FRAME\n" + frame for frame in frames))


def cached(name: str, sources: list[Path], make: Callable[[Path], None]) -> Path:
    """A clip, made on first use and again whenever its sources or this script change."""
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for source in sources:
        with source.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    root = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "motion-score"
    clip = root.resolve() / digest.hexdigest()[:12] / f"{name}.y4m"
    if not clip.exists():
        print(f"motion-score: making {clip}", file=sys.stderr)
        clip.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=clip.parent) as draft:
            make(Path(draft) / clip.name)
            for file_made in sorted(Path(draft).iterdir(), key=lambda p: p.name == clip.name):
                file_made.replace(clip.parent / file_made.name)
    return clip


def footage_clip(choice: str) -> Path:
    """The clip for FILE or FILE@FRAME."""
    file, at, frame = choice.rpartition("@")
    source, start = (Path(file), int(frame)) if at and frame.isdecimal() else (Path(choice), FOOTAGE_START)
    if not source.is_file():
        raise Failure(f"{source} is missing" + (f"; run: {INSTALL}" if choice in FOOTAGE else ""))
    return cached(f"{source.stem}-{start}", [source], partial(make_footage, source, start))


def find_photos(folder: Path | None) -> list[Path]:
    if folder is None:
        if not all((DATA / name).is_file() for name in PHOTOS):
            raise Failure(f"photographs missing from {DATA}; pass --photos or run: {INSTALL}")
        return [DATA / name for name in PHOTOS]
    photos = []
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in (".jpg", ".jpeg", ".png"):
            image = cv2.imread(str(path))
            if image is not None and min(image.shape[:2]) >= MIN_PHOTO_SIDE:
                photos.append(path)
    if len(photos) < 2:
        raise Failure(f"{folder}: need two or more JPEG or PNG files, {MIN_PHOTO_SIDE} px a side or more")
    return photos


def source_map(flow: Array) -> Array:
    """For each pixel, where its block's vector says it was a frame ago."""
    y, x = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
    return np.asarray(np.dstack([x, y]) - flow.repeat(BLOCK, axis=0).repeat(BLOCK, axis=1))
