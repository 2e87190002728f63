/* Plugs in a keyboard, and holds keys on it until it is killed.   usage: keyboard KEY_NAME... */
#include <libevdev/libevdev-uinput.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    struct libevdev *model = libevdev_new();
    struct libevdev_uinput *keyboard;
    libevdev_set_name(model, "test keyboard");
    for (int i = 1; i < argc; i++)
        libevdev_enable_event_code(model, EV_KEY, libevdev_event_code_from_name(EV_KEY, argv[i]),
                                   NULL);
    if (libevdev_uinput_create_from_device(model, LIBEVDEV_UINPUT_OPEN_MANAGED, &keyboard) != 0)
        return 1;
    sleep(5);
    for (int i = 1; i < argc; i++) {
        libevdev_uinput_write_event(keyboard, EV_KEY,
                                    libevdev_event_code_from_name(EV_KEY, argv[i]), 1);
        libevdev_uinput_write_event(keyboard, EV_SYN, SYN_REPORT, 0);
    }
    pause();
    return 0;
}
