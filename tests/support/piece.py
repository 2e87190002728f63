"""A real `moshbox run`, offscreen, with a socket and an INI of its own."""

import json
import os
import socket
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from support.clips import ffmpeg
from support.program import command, moshbox
from support.waiting import until

OFFSCREEN = "[camera]\nsource = demo\n[display]\noutput = none\n[picture]\nsize = 160x90\n"


class Piece:
    def __init__(self, folder, ini=OFFSCREEN, env=None):
        self.folder = folder
        self.ini = folder / "moshbox.ini"
        self.ini.write_bytes(ini.encode())
        self.runtime = tempfile.TemporaryDirectory()  # a socket's path must be short
        self.socket = Path(self.runtime.name) / "control"
        self.env = {"MOSHBOX_SOCKET": str(self.socket), **(env or {})}

    def __enter__(self):
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(command("run", "-c", self.ini), stderr=log, env={**os.environ, **self.env})
        until(lambda: self.socket.exists() and self.ask("status")["frames"])
        return self

    def __exit__(self, *failure):
        self.process.terminate()
        assert self.process.wait(30) == 0, self.log()
        self.runtime.cleanup()

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def connect(self):
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(60)
        until(lambda: connection.connect_ex(str(self.socket)) == 0)
        return connection

    def ask(self, request):
        with self.connect() as connection, connection.makefile(errors="replace") as replies:
            connection.sendall(request.encode() + b"\n")
            return json.loads(replies.readline())

    def wait(self, condition):
        return until(lambda: condition(status := self.ask("status")) and status)

    def wait_frames(self, count):
        start = self.ask("status")["frames"]
        return self.wait(lambda s: s["frames"] >= start + count)

    def has(self, line):
        return line in self.ask("settings")["ini"].splitlines()

    def command(self, *words, status=0):
        return moshbox(*words, status=status, env=self.env)

    def screen(self):
        self.command("snapshot", self.folder / "screen.png")
        status = self.ask("status")
        pixels = ffmpeg("-i", self.folder / "screen.png", "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
        return np.frombuffer(pixels, np.uint8).reshape(status["height"], status["width"], 3).astype(int)
