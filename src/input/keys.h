/* USB keyboards, arcade encoders and foot switches. They may be plugged in and out at any time.
 * None is opened unless a trigger has a key, or the pages of looks are on show. */
#pragma once

#include <systemd/sd-event.h>

#include "base/error.h"
#include "play/player.h"

struct keys;

/* Triggers' keys go straight to the player. `on_browse` is given words for engine_browse(). */
struct keys *keys_create(sd_event *loop, struct player *player,
                         void (*on_browse)(const char *word, void *user), void *user);
void keys_destroy(struct keys *keys);

/* Call after player_configure(). The config is borrowed until the next call returns. */
void keys_configure(struct keys *keys, const struct config *config);

/* Looks for new devices. False if a trigger has a key, and devices cannot be opened. */
bool keys_scan(struct keys *keys, struct error *error);
