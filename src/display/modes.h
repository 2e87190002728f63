/* Picks a video mode from a connector's list. */
#pragma once

#include <xf86drmMode.h>

#include "settings/settings.h"

/* Always gives a mode. `as_wanted` is false if it had to fall back. */
drmModeModeInfo mode_choose(const drmModeModeInfo *modes, int count, struct video_mode wanted,
                            bool *as_wanted);

float mode_hz(const drmModeModeInfo *mode);
