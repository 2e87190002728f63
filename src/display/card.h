/* Finds the DRM card, and the route through it, that leads to a screen. */
#pragma once

#include <xf86drmMode.h>

#include "base/error.h"
#include "settings/settings.h"

/* A connected connector, with what it takes to light it. */
struct route {
    char name[32]; /* such as HDMI-A-1 */
    uint32_t connector, crtc, plane;
    drmModeModeInfo mode;
    bool mode_as_wanted;
};

/* Opens, as its master, the card with a screen on it, or else one that could have one. -1 if there
 * is none. */
int card_open(const struct display_settings *settings, struct error *error);

/* Whether a card other than this one has a screen that could be taken. */
bool card_has_rival(int fd, const struct display_settings *settings);

/* `probe` asks the screen itself, which can take a frame's time or more. */
bool card_find_route(int fd, const struct display_settings *settings, bool probe,
                     struct route *route, struct error *error);

/* Zero if the object has no such property. `value` may be NULL. */
uint32_t card_property(int fd, uint32_t object, const char *name, uint64_t *value);
