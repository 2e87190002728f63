"""Waits on conditions, so that no test depends on how fast the machine is."""

import time


def until(condition, patience_s=180.0):
    """The condition's first true value."""
    deadline = time.monotonic() + patience_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still {value!r} after {patience_s} s"
        time.sleep(0.05)
    return value
