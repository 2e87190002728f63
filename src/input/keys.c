#include "input/keys.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/access.h"
#include "base/clock.h"

enum { MAX_DEVICES = 32 };

static const struct {
    int code;
    const char *word;
} browse_keys[] = {
    {KEY_RIGHT, "next"},
    {KEY_PAGEDOWN, "next"},
    {KEY_LEFT, "previous"},
    {KEY_PAGEUP, "previous"},
    {KEY_1, "1"},
    {KEY_2, "2"},
    {KEY_3, "3"},
    {KEY_ESC, "back"},
    {KEY_BACKSPACE, "back"},
    {KEY_0, "back"},
};

struct device {
    struct keys *keys;
    char path[64];
    struct libevdev *evdev; /* NULL in a free place */
    sd_event_source *watch;
};

struct keys {
    sd_event *loop;
    struct player *player;
    void (*on_browse)(const char *word, void *user);
    void *user;
    const struct config *config;
    bool for_triggers;
    struct device devices[MAX_DEVICES];
};

/* A key is down while it is down on any device. */
static void report(const struct keys *keys)
{
    for (int i = 0; i < keys->config->trigger_count; i++) {
        int code = keys->config->triggers[i].settings.key;
        bool down = false;
        for (const struct device *d = keys->devices; code && d < keys->devices + MAX_DEVICES; d++)
            down |= d->evdev && libevdev_get_event_value(d->evdev, EV_KEY, code);
        if (code)
            player_set_input(keys->player, i, INPUT_KEY, down, clock_now_ns());
    }
}

static void close_device(struct device *device)
{
    if (!device->evdev)
        return;
    sd_event_source_disable_unref(device->watch);
    close(libevdev_get_fd(device->evdev));
    libevdev_free(device->evdev);
    *device = (struct device){};
}

static void browse(const struct keys *keys, int code)
{
    for (size_t i = 0; i < ARRAY_LEN(browse_keys); i++)
        if (browse_keys[i].code == code && keys->config->settings.picture.view == VIEW_LOOKS)
            keys->on_browse(browse_keys[i].word, keys->user);
}

static int on_readable(sd_event_source *, int, uint32_t, void *user)
{
    struct device *device = user;
    struct keys *keys = device->keys;
    struct input_event event;
    int result;
    /* After an overflow, libevdev brings its key states up to date by itself. */
    while ((result = libevdev_next_event(device->evdev, LIBEVDEV_READ_FLAG_NORMAL, &event)) >= 0) {
        if (event.type == EV_KEY && event.value == 1)
            browse(keys, event.code);
        if (event.type == EV_KEY)
            report(keys);
    }
    if (result != -EAGAIN)
        close_device(device);
    report(keys);
    return 0;
}

static bool open_device(struct keys *keys, const char *path, struct error *error)
{
    struct device *device = NULL;
    for (struct device *d = keys->devices; d < keys->devices + MAX_DEVICES; d++) {
        if (strcmp(d->path, path) == 0)
            return true;
        device = d->evdev ? device : d;
    }
    int fd = device ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (fd < 0)
        return !device || errno != EACCES || access_explain(path, error);
    if (libevdev_new_from_fd(fd, &device->evdev) != 0) {
        close(fd);
        return true;
    }
    device->keys = keys;
    text_format(device->path, sizeof device->path, "%s", path);
    sd_event_add_io(keys->loop, &device->watch, fd, EPOLLIN, on_readable, device);
    return true;
}

static bool is_wanted(const struct keys *keys)
{
    return keys->for_triggers || keys->config->settings.picture.view == VIEW_LOOKS;
}

bool keys_scan(struct keys *keys, struct error *error)
{
    glob_t found = {};
    bool allowed = true;
    if (!is_wanted(keys))
        return true;
    glob("/dev/input/event*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        allowed &= open_device(keys, found.gl_pathv[i], error);
    globfree(&found);
    return allowed || !keys->for_triggers;
}

void keys_configure(struct keys *keys, const struct config *config)
{
    keys->config = config;
    keys->for_triggers = false;
    for (int i = 0; i < config->trigger_count; i++)
        keys->for_triggers |= config->triggers[i].settings.key != 0;
    for (int i = 0; i < MAX_DEVICES && !is_wanted(keys); i++)
        close_device(&keys->devices[i]);
    report(keys);
}

struct keys *keys_create(sd_event *loop, struct player *player,
                         void (*on_browse)(const char *word, void *user), void *user)
{
    struct keys *keys = checked(malloc(sizeof *keys));
    *keys = (struct keys){loop, player, on_browse, user};
    return keys;
}

void keys_destroy(struct keys *keys)
{
    for (int i = 0; keys && i < MAX_DEVICES; i++)
        close_device(&keys->devices[i]);
    free(keys);
}
