/* The config's GPIO lines: triggers, the LED and the shutdown button. A line may be busy, come late
 * or leave; one that leaves is released. */
#pragma once

#include <systemd/sd-event.h>

#include "base/error.h"
#include "play/player.h"

enum led_state { LED_OFF, LED_READY, LED_PLAYING };

struct pins;

/* Edges go straight to the player. */
struct pins *pins_create(sd_event *loop, struct player *player);
void pins_destroy(struct pins *pins);

/* Requests only the lines that have changed. Call after player_configure(). The config is borrowed
 * until the next call returns. */
void pins_configure(struct pins *pins, const struct config *config);

/* Hands over any edges that are waiting. Call before the player's time is moved on, or a short
 * spike whose end has not been read would look like a press. */
void pins_drain(struct pins *pins);

/* Call a few times a second: it tries missing lines again, and blinks the LED. */
void pins_tick(struct pins *pins, enum led_state led);

bool pins_want_shutdown(const struct pins *pins);

/* Whether every line works. `detail` names the chip, or the fault. */
bool pins_ok(const struct pins *pins, struct error *detail);
