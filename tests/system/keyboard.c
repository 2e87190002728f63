/* Plugs in a keyboard, and holds a key on it until it is killed.   usage: keyboard KEY_NAME */
#include <libevdev/libevdev-uinput.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    struct libevdev *model = libevdev_new();
    struct libevdev_uinput *keyboard;
    int key = libevdev_event_code_from_name(EV_KEY, argv[argc - 1]);
    libevdev_set_name(model, "test keyboard");
    libevdev_enable_event_code(model, EV_KEY, key, NULL);
    if (libevdev_uinput_create_from_device(model, LIBEVDEV_UINPUT_OPEN_MANAGED, &keyboard) != 0)
        return 1;
    /* Presses it afresh now and then, since a slow guest may open the device late. */
    for (;; sleep(5)) {
        for (int down = 0; down <= 1; down++) {
            libevdev_uinput_write_event(keyboard, EV_KEY, key, down);
            libevdev_uinput_write_event(keyboard, EV_SYN, SYN_REPORT, 0);
        }
    }
}
