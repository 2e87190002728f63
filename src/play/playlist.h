/* Steps through a list, in turn or shuffled. A shuffle deals every entry before any comes again,
 * and never the same one twice running. */
#pragma once

#include "base/random.h"
#include "settings/config.h"

/* Starts as all zero, with a seed in `random`. */
struct playlist {
    struct random random;
    int deal[TRIGGER_MAX_LIST];
    int count, dealt;
};

/* A place below `count`. If the list's length has changed, it starts again. */
int playlist_next(struct playlist *list, int count, enum order order);
