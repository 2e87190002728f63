import re

from guest import BASE_INI, BUILD, INI
from support.waiting import until


def test_it_runs_unprivileged_behind_a_private_socket(pi):
    assert re.search(r"CapEff:\s+0+\n", pi.sh(f"cat /proc/{pi.pid()}/status"))
    assert pi.sh(f"ps -o user= {pi.pid()}; stat -c '%a %G' /run/moshbox/control").split() == ["moshbox", "660", "moshbox"]
    assert "adduser" in pi.sh("! setpriv --reuid=nobody --regid=nogroup --clear-groups moshbox status 2>&1")


def test_the_boot_partitions_ini_takes_over(pi):
    pi.sh(f"mkdir -p /boot/firmware; cp {INI} /boot/firmware/")
    pi.wait(lambda s: s["config"]["path"] == "/boot/firmware/moshbox.ini")
    pi.sh("rm /boot/firmware/moshbox.ini; systemctl restart moshbox")
    pi.wait(lambda s: s["config"]["path"] == INI)


def test_devices_may_be_absent_at_the_start_and_come_in_either_order(pi):
    for first in ("camera", "display"):
        pi.rig("camera", "unplug")
        pi.rig("display", "off")
        pi.sh("systemctl restart moshbox")
        pid = pi.pid()
        pi.wait(lambda s: "no camera" in s["camera"]["detail"] and "no screen" in s["display"]["detail"])
        for device in sorted(("camera", "display"), key=lambda name: name != first):
            pi.rig(device, "plug" if device == "camera" else "1280x720")
            pi.wait(lambda s: s[device]["ok"])
        pi.wait_frames()
        assert pi.pid() == pid and pi.screen().mean() > 50
        assert pi.journal().rsplit("Starting", 1)[1].count("no camera is connected") == 1


def test_a_stalled_camera_is_restarted(pi):
    pi.rig("camera", "fps", 0)
    frames = pi.wait(lambda s: "stopped sending" in s["camera"]["detail"])["frames"]
    pi.wait(lambda s: s["frames"] > frames + 3)
    pi.rig("camera", "fps", 10)
    pi.wait_frames()


def test_a_4k_screen_gets_1080p(pi):
    pi.configure("[display]\nmode = auto\n")
    try:
        pi.rig("display", "3840x2160")
        pi.wait(lambda s: "1920x1080" in s["display"]["detail"])
    finally:
        pi.rig("display", "1280x720")
    pi.wait(lambda s: "1280x720" in s["display"]["detail"])


def test_opening_hours_follow_only_a_clock_that_is_trusted(pi):
    def streaming():
        """Asks for the driver's thread, as old libcamera keeps even a stopped camera's device open."""
        return "clipcam" in pi.sh("ps -eo comm").split()

    assert streaming()
    pi.configure("[hours]\ndaily = closed\n")
    pi.wait(lambda s: not s["open"] and s["ok"])
    until(lambda: pi.screen().max() == 0)
    until(lambda: not streaming())
    pi.sh("date -s '-30 days'")
    try:
        pi.wait(lambda s: s["open"])
        until(lambda: pi.screen().mean() > 50)
    finally:
        pi.sh("date -s '+30 days'")


def test_the_watchdog_restarts_a_stopped_process(pi):
    pid = pi.pid()
    pi.sh(f"kill -STOP {pid}")
    until(lambda: pi.pid() not in (0, pid))
    pi.wait_frames()


def test_it_writes_no_file_and_opens_no_network_socket(pi):
    trace = pi.sh(
        f"""timeout 25 strace -f -o /tmp/trace -e trace=%file,socket -p {pi.pid()} 2>/dev/null &
        sleep 3; rig gpio 17 low; sleep 2; rig gpio 17 high; rig camera unplug; sleep 2; rig camera plug
        echo '[mosh]' >>{INI}; wait; cat /tmp/trace"""
    )
    assert "/dev/video" in trace and INI in trace
    assert "AF_INET" not in trace
    writes = [line for line in trace.splitlines() if re.search(r"O_WRONLY|O_RDWR|O_CREAT|mkdir|rename|unlink", line)]
    assert [line for line in writes if not re.search(r'"/(dev|run/moshbox|var/cache/moshbox)/', line)] == []


def test_doctor_with_and_without_the_service(pi):
    def report():
        return {line.split()[1]: line for line in pi.sh("moshbox doctor", check=False).splitlines()}

    running = report()
    pi.sh("systemctl stop moshbox")
    stopped = report()
    for lines in (running, stopped):
        assert [subject for subject, line in lines.items() if line.startswith("FAULT")] == ["renderer"], lines
    assert "is running" in running["piece"] and "not running" in stopped["piece"]
    refused = pi.sh("setpriv --reuid=nobody --regid=nogroup --clear-groups moshbox doctor", check=False)
    assert re.search(r"display +/dev/dri/card\d: Permission denied; .* group video", refused)
    assert re.search(r"pins +/dev/gpiochip\d: Permission denied; .* group gpio", refused)


def test_an_upgrade_keeps_the_ini_and_removal_restores_the_console(pi):
    cmdline = "console=serial0,115200 console=tty1 root=PARTUUID=1 rootwait"
    pi.sh(f"mkdir -p /boot/firmware; echo '{cmdline}' >/boot/firmware/cmdline.txt; moshbox-quiet-boot on")
    pi.sh(f"dpkg -i {BUILD}/moshbox_*.deb")
    assert pi.sh(f"cat {INI}") == BASE_INI
    assert pi.sh("systemctl is-enabled getty@tty1", check=False) == "masked\n"
    pi.sh("dpkg -r moshbox")
    try:
        assert pi.sh("cat /boot/firmware/cmdline.txt").strip() == cmdline
        assert pi.sh("systemctl is-enabled getty@tty1", check=False) != "masked\n"
    finally:
        pi.sh(f"dpkg -i {BUILD}/moshbox_*.deb")
