"""Runs the real program."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOSHBOX = os.environ.get("MOSHBOX", str(ROOT / "build/moshbox"))
TAKES_SETTINGS = ("run", "render", "bench", "list", "doctor")
EMPTY_INI = Path(__file__).with_name("empty.ini")


def command(*words, **settings):
    """A command line. mosh__seed=2 stands for --set mosh.seed=2. No installed INI is read."""
    line = [MOSHBOX, *map(str, words)]
    if words and words[0] in TAKES_SETTINGS and "-c" not in words:
        line += ["-c", str(EMPTY_INI)]
    for name, value in settings.items():
        line += ["--set", f"{name.replace('__', '.')}={value}"]
    return line


def moshbox(*words, status=0, env=None, **settings):
    """Runs it to the end and checks its exit status."""
    result = subprocess.run(
        command(*words, **settings),
        capture_output=True,
        text=True,
        errors="replace",
        stdin=subprocess.DEVNULL,
        env={**os.environ, **(env or {})},
        timeout=600,
        check=False,
    )
    assert result.returncode == status, result.stderr
    return result


def listed(kind: str) -> list[str]:
    """The names of the built-in gestures or looks; `mosh` and `none` come first."""
    return [words[1] for words in map(str.split, moshbox("list").stdout.splitlines()) if words[0] == kind]
