"""Mains cuts and mixed faults. SOAK=1 runs the long versions."""

import os
import random
import time

import pytest

from guest import INI

SOAK = bool(os.environ.get("SOAK"))
SOCKET = "UNIX-CONNECT:/run/moshbox/control"

FAULTS = [
    "rig camera unplug; sleep 1; rig camera plug",
    "rig camera fps 0; sleep 2; rig camera fps 10",
    "rig camera webcam",
    "rig camera pi",
    f"sed -i '$a [mosh]\\nseed = '$RANDOM {INI}; sleep 0.6",
    f"echo 'blok_size = 1,5' >>{INI}; sleep 0.6",
    f"mv {INI} /tmp/ini; sleep 0.6; cat /tmp/ini >{INI}",
    f"head -c 100000 /dev/urandom | socat -u - {SOCKET} || true",
    f"for i in 1 2 3 4; do (printf stat; sleep 3) | socat -u - {SOCKET} & done",
    f"yes 'grab still' | timeout 1 socat -u - {SOCKET} || true",
    "rig gpio 17 low; sleep 0.5; rig gpio 17 high",
    "display off",
    "display 1024x768",
]


@pytest.mark.parametrize("root", ["rw", "ro"])
def test_it_boots_to_the_piece_after_mains_cuts(pi, root):
    chance = random.Random(root)
    pi.sh(f"echo '/dev/vda / ext4 {root} 0 0' >/etc/fstab; sync")
    try:
        for _ in range(10 if SOAK else 1):
            time.sleep(chance.uniform(0, 8))  # while it starts, fills its shader cache, or plays
            pi.rig("reboot", "hard")
            if chance.random() < 0.5:
                pi.wait_frames()
                pi.rig("gpio", 17, "low")
        pi.wait_frames()
        assert pi.screen().mean() > 50
        assert pi.sh("findmnt -no OPTIONS /").startswith(root)
        assert pi.sh("systemctl show -P NRestarts moshbox") == "0\n"
    finally:
        pi.sh("mount -o remount,rw /; : >/etc/fstab; sync")


def inflict(pi, fault):
    if fault.startswith("display"):
        pi.rig(*fault.split())
    else:
        pi.sh(fault)


def footprint(pi):
    """Resident kB and open files, once everything is back as it was."""
    pi.rig("display", "1280x720")
    pi.sh("rig camera pi")
    pi.configure()
    pi.wait(lambda s: s["ok"] and not s["gesture"])
    pi.wait_frames(30)
    pid = pi.pid()
    samples = [pi.sh(f"awk '/^VmRSS/ {{ print $2 }}' /proc/{pid}/status; ls /proc/{pid}/fd | wc -l").split() for _ in range(5)]
    return pid, min(int(kb) for kb, _ in samples), min(int(files) for _, files in samples)


def assert_flat(before, after):
    print(f"\nresident {before[1]} kB to {after[1]} kB; open files {before[2]} to {after[2]}")
    assert after[0] == before[0] and after[2] <= before[2] and after[1] < before[1] + 8192


def test_mixed_faults_leave_no_trace(pi):
    for fault in FAULTS:
        inflict(pi, fault)
    before = footprint(pi)
    for fault in random.Random(1).choices(FAULTS, k=200 if SOAK else 12):
        inflict(pi, fault)
    assert_flat(before, footprint(pi))


def test_reopening_the_camera_leaks_nothing(pi):
    def reopen(times):
        pi.sh(
            f"""coproc socat - {SOCKET}
            ask() {{ echo "$1" >&"${{COPROC[1]}}"; read -r reply <&"${{COPROC[0]}}"; }}
            for i in $(seq {times}); do
                set -- yuv420 nv12; shift $((i % 2)); ask "set camera.format=$1"
                until ask status; [[ ${{reply,,}} == *"480 $1"* || ${{reply,,}} == *"600 $1"* ]]; do sleep 0.05; done
            done"""
        )

    reopen(10)
    before = footprint(pi)
    for _ in range(5 if SOAK else 1):
        reopen(100 if SOAK else 20)
    assert_flat(before, footprint(pi))
