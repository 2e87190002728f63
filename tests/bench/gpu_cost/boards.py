"""What the model assumes of each board. docs/performance.md gives the sources."""

# A QPU retires one instruction for 4 pixels per clock.
BOARDS = {
    "pi5": dict(name="Pi 5", driver="v3d", gpu="V3D 7.1", mhz=960, qpus=12, gb_s=8.3, max_size=4096),
    "pi4": dict(name="Pi 4", driver="v3d", gpu="V3D 4.2", mhz=500, qpus=8, gb_s=4.8, max_size=4096),
    "pi3": dict(name="Pi 3/Zero 2", driver="vc4", gpu="VC4", mhz=300, qpus=12, gb_s=1.7, max_size=2048),
}
FETCHES_PER_CLOCK = 3
PASS_MS = 0.1

# name: bytes per pixel on the Pi, then glTexImage2D's internal format, format and type.
FORMATS = {
    "L8": (1, 0x1909, 0x1909, 0x1401), "L8A8": (2, 0x190A, 0x190A, 0x1401), "A8": (1, 0x1906, 0x1906, 0x1401),
    "R8": (1, 0x1903, 0x1903, 0x1401), "R8G8": (2, 0x8227, 0x8227, 0x1401),
    "R8G8B8": (4, 0x1907, 0x1907, 0x1401), "R8G8B8A8": (4, 0x1908, 0x1908, 0x1401),
    "R5G6B5": (2, 0x1907, 0x1907, 0x8363), "R4G4B4A4": (2, 0x1908, 0x1908, 0x8033),
    "R5G5B5A1": (2, 0x1908, 0x1908, 0x8034),
    "R16G16B16A16": (8, 0x881A, 0x1908, 0x140B), "R32G32B32A32": (16, 0x8814, 0x1908, 0x1406),
}
