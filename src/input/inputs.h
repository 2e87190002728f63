/* The room's controls: GPIO lines, USB keys, the LED and the shutdown button. They may be absent,
 * come late, leave and return; an input that leaves is released. Runs on the given loop. */
#pragma once

#include <systemd/sd-event.h>

#include "base/error.h"
#include "play/player.h"

struct inputs;

struct inputs_listener {
    /* As player_set_input() wants it: raw, with polarity applied and a CLOCK_MONOTONIC time. */
    void (*on_input)(int trigger, enum trigger_input input, bool active, int64_t time_ns,
                     void *user);
    /* A key that steers `view = looks`, as a word for engine_browse(). */
    void (*on_browse)(const char *word, void *user);
    /* The shutdown button has been held for long enough. */
    void (*on_shutdown)(void *user);
    void *user;
};

enum led_state { LED_OFF, LED_READY, LED_PLAYING };

struct inputs *inputs_create(sd_event *loop, const struct inputs_listener *listener);
void inputs_destroy(struct inputs *inputs);

/* Requests only the lines that have changed, and reports every trigger's present level. The config
 * is borrowed until the next call returns. Call after player_configure(). */
void inputs_configure(struct inputs *inputs, const struct config *config);

void inputs_set_led(struct inputs *inputs, enum led_state state);

/* Whether every configured pin works. `detail` names the chip, or the fault. */
bool inputs_ok(const struct inputs *inputs, struct error *detail);
