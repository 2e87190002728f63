/* Treats the motion field in time: delays, loops, reverses, averages or freezes it. */
#pragma once

#include "play/envelope.h"
#include "render/gl/pass.h"

enum { TAPE_LENGTH = 136 }; /* twice the longest delay, at the fastest rate recorded */

/* Zeroed, it owns nothing. */
struct tape {
    struct gl_program blend;
    struct gl_target held[2];
    struct gl_target reel[TAPE_LENGTH];
    int64_t reel_ns[TAPE_LENGTH];
    int head, recorded;
    bool caught; /* a freeze or loop has had the motion that it waited for */
    int64_t caught_ns;
};

struct taped {
    const struct gl_target *field;
    bool repeating; /* it is the frozen field again */
};

bool tape_init(struct tape *tape, struct error *error);
void tape_finish(struct tape *tape);

/* `reel` says whether any gesture that may play delays or loops. */
bool tape_resize(struct tape *tape, struct size cells, bool reel, struct error *error);
void tape_forget(struct tape *tape);

/* Whether the next tape_play() will want to know how much of the picture moves. */
bool tape_is_waiting(const struct tape *tape, const struct stroke *stroke);

/* Call for every field measured, playing or not. `moving` is last frame's share, in per cent. */
struct taped tape_play(struct tape *tape, const struct gl_target *field,
                       const struct stroke *stroke, float moving, int64_t time_ns);
