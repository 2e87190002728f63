"""Y4M clips as numpy arrays, and synthetic scenes with known motion."""

import subprocess
from dataclasses import dataclass

import numpy as np

from support.program import moshbox


@dataclass
class Clip:
    """Planes indexed by frame, row and column; limited-range BT.601, 4:2:0."""

    y: np.ndarray
    u: np.ndarray
    v: np.ndarray
    fps: int = 30

    @staticmethod
    def of_luma(y, fps=30):
        y = np.clip(np.rint(np.asarray(y, float)), 0, 255).astype(np.uint8)
        grey = np.full((len(y), (y.shape[1] + 1) // 2, (y.shape[2] + 1) // 2), 128, np.uint8)
        return Clip(y, grey, grey.copy(), fps)

    @staticmethod
    def of_rgb(rgb, fps=30):
        """From 0 to 255, with even sides."""
        weights = [[65.481, 128.553, 24.966], [-37.797, -74.203, 112], [112, -93.786, -18.214]]
        yuv = np.asarray(rgb, float) / 255 @ np.transpose(weights) + (16, 128, 128)
        count, height, width, _ = yuv.shape
        small = yuv.reshape(count, height // 2, 2, width // 2, 2, 3).mean(axis=(2, 4))
        planes = (yuv[..., 0], small[..., 1], small[..., 2])
        return Clip(*(np.rint(plane).astype(np.uint8) for plane in planes), fps)

    @staticmethod
    def read(path):
        header, _, body = path.read_bytes().partition(b"\n")
        tags = {word[:1]: word[1:] for word in header.decode().split()[1:]}
        width, height = int(tags["W"]), int(tags["H"])
        half = ((height + 1) // 2, (width + 1) // 2)
        luma, chroma = width * height, half[0] * half[1]
        marker = len(b"FRAME\n")
        frames = np.frombuffer(body, np.uint8).reshape(-1, marker + luma + 2 * chroma)[:, marker:]
        y, u, v = np.split(frames, [luma, luma + chroma], axis=1)
        rate, scale = map(int, tags["F"].split(":"))
        return Clip(y.reshape(-1, height, width), u.reshape(-1, *half), v.reshape(-1, *half), round(rate / scale))

    def write(self, path):
        _, height, width = self.y.shape
        with path.open("wb") as file:
            file.write(f"YUV4MPEG2 W{width} H{height} F{self.fps}:1 Ip A1:1 C420jpeg\n".encode())
            for planes in zip(self.y, self.u, self.v):
                file.write(b"FRAME\n" + b"".join(plane.tobytes() for plane in planes))
        return path

    def rgb(self):
        """From 0 to 255."""
        _, height, width = self.y.shape
        y = (self.y - np.float32(16)) * (255 / 219)
        u, v = (
            (plane.repeat(2, 1).repeat(2, 2)[:, :height, :width] - np.float32(128)) * (255 / 224)
            for plane in (self.u, self.v)
        )
        rgb = np.stack([y + 1.402 * v, y - 0.344136 * u - 0.714136 * v, y + 1.772 * u], axis=-1)
        return np.clip(rgb, 0, 255)


def render(folder, clip, *words, **settings):
    """What `moshbox render` makes of a Clip, or of a named input."""
    source = clip.write(folder / "in.y4m") if isinstance(clip, Clip) else clip
    moshbox("render", source, folder / "out.y4m", *words, **settings)
    return Clip.read(folder / "out.y4m")


def texture(width, height, seed=0):
    """A mottled luma picture, from 40 to 215, with detail at every scale."""
    rng = np.random.default_rng(seed)
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], np.fft.rfftfreq(width)[None, :])
    spectrum = np.fft.rfft2(rng.standard_normal((height, width))) / (frequency + 0.02) ** 1.5
    picture = np.fft.irfft2(spectrum, (height, width))
    return np.clip(128 + (picture - picture.mean()) / picture.std() * 35, 40, 215)


def psnr(a, b):
    return 10 * np.log10(255**2 / max(np.mean((np.asarray(a, float) - b) ** 2), 1e-10))


def pan(frames, dx, dy=0.0, size=(320, 180), seed=0):
    """A texture that slides by (dx, dy) pixels a frame, wrapping at the edges."""
    width, height = size
    spectrum = np.fft.fft2(texture(width, height, seed))
    ramp = np.fft.fftfreq(width)[None, :] * dx + np.fft.fftfreq(height)[:, None] * dy
    return np.array([np.fft.ifft2(spectrum * np.exp(-2j * np.pi * ramp * n)).real for n in range(frames)])


def walker(frames, speed=2, start=40, size=(320, 180)):
    """A patterned 60x80 figure that crosses a still wall, at rows 50 to 130."""
    scene = np.repeat(texture(*size, seed=1)[None], frames, axis=0)
    for n, frame in enumerate(scene):
        frame[50:130, start + n * speed :][:, :60] = texture(60, 80, seed=2)
    return scene


def shift_between(before, after):
    """How far the picture as a whole has moved, as whole (dx, dy)."""
    a, b = (np.fft.fft2(picture - picture.mean()) for picture in (before.astype(float), after.astype(float)))
    match = np.fft.ifft2(b * a.conj() / np.sqrt(np.abs(b * a) + 1e-9)).real
    dy, dx = np.unravel_index(match.argmax(), match.shape)
    return tuple(int((d + side // 2) % side - side // 2) for d, side in ((dx, match.shape[1]), (dy, match.shape[0])))


def sharpness(picture):
    return np.abs(np.diff(picture.astype(float), axis=-1)).mean()


def ffmpeg(*words):
    return subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *map(str, words)], check=True, capture_output=True).stdout
