from guest import BUILD
from support.waiting import until


def test_the_led_is_lit_when_ready_and_blinks_while_playing(pi):
    pi.configure("[gpio]\nled = 22\n")
    until(lambda: pi.rig("gpio", 22) == "high\n")
    pi.rig("gpio", 17, "low")
    pi.wait(lambda s: s["gesture"] == "mosh")
    pi.wait_frames(2)  # the first moshed frame compiles shaders, which holds everything up under emulation
    for level in ("low", "high", "low"):
        pi.sh(f"""timeout 60 sh -c 'until [ "$(rig gpio 22)" = {level} ]; do sleep 0.05; done'""")


def test_a_busy_pin_is_reported_and_taken_once_free(pi):
    pi.sh("systemd-run --unit=hat sh -c 'gpiomon -c gpiochip0 23 || gpiomon gpiochip0 23'")
    until(lambda: "gpiomon" in pi.sh("gpioinfo"))
    pi.configure("[trigger more]\ngpio = 23\ngesture = zoom\n")
    assert pi.wait(lambda s: "GPIO 23 is in use" in s["inputs"]["detail"])["camera"]["ok"]
    pi.sh("systemctl stop hat")
    pi.wait(lambda s: s["inputs"]["ok"])
    pi.rig("gpio", 23, "low")
    pi.wait(lambda s: s["gesture"] == "zoom")


def test_only_the_pins_named_are_touched(pi):
    assert pi.sh("gpioinfo").count("moshbox") == 2


def test_a_keyboard_can_be_plugged_in_and_pulled_out(pi):
    pi.configure("[trigger pedal]\nkey = b\ngesture = sink\n")
    pi.sh(f"modprobe uinput; systemd-run --unit=keys /src/{BUILD}/keyboard KEY_B")
    pi.wait(lambda s: s["gesture"] == "sink")
    pi.sh("systemctl stop keys")
    pi.wait(lambda s: s["gesture"] is None)


def test_a_key_takes_a_look_full_screen(pi):
    def corner():
        """Black under a label, and green with the footage's grass without one."""
        return pi.screen()[-12:, :8, 1]

    pi.configure("[picture]\nview = looks\nsize = 160x120\n")
    until(lambda: corner().max() == 0)
    pi.sh(f"modprobe uinput; systemd-run --unit=keys /src/{BUILD}/keyboard KEY_1")
    until(lambda: corner().min() > 20)
    pi.sh("systemctl stop keys; moshbox look back")
    until(lambda: corner().max() == 0)


def test_the_shutdown_button_powers_off(pi):
    """A stand-in for systemctl takes the call, so that the guest stays up."""
    pi.configure("[gpio]\nshutdown = 24\nshutdown_hold_s = 1\n")
    pi.sh("""printf '#!/bin/sh\\necho "$@" >/run/called\\n' >/usr/local/sbin/systemctl; chmod +x /usr/local/sbin/systemctl""")
    try:
        pi.wait_frames()
        pi.rig("gpio", 24, "low")
        until(lambda: "poweroff" in pi.sh("cat /run/called", check=False))
    finally:
        pi.sh("rm /usr/local/sbin/systemctl; rig gpio 24 high")
