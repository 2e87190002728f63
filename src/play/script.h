/* The presses of `render --play`. */
#pragma once

#include "play/player.h"

struct press {
    const struct gesture *gesture;
    int64_t start_ns, end_ns;
};

/* Set `presses` and `count`, and leave the rest zero. */
struct script {
    const struct press *presses;
    int count;
    const struct press *held;
};

/* Reads GESTURE, GESTURE@START or GESTURE@START-END. */
bool press_parse(struct press *press, const char *text, const struct config *config,
                 struct error *error);

/* Presses and releases for a frame at this time. Of presses that overlap, the latest plays. */
void script_play(struct script *script, struct player *player, int64_t time_ns);
