/* One [trigger] at work: when it wants to fire, and when what it plays is over. It knows nothing
 * of the other triggers. */
#pragma once

#include "play/playlist.h"
#include "play/sense.h"

enum rank { RANK_TIMER, RANK_SENSOR, RANK_BUTTON };

/* A gesture that something is holding, whether or not it is the one on screen. */
struct claim {
    const struct gesture *gesture; /* or NULL */
    enum rank rank;
    uint64_t turn; /* larger is newer */
    int64_t start_ns;
};

struct live_trigger {
    const struct trigger *spec;
    struct sense sense;
    struct playlist gestures, looks;
    struct claim claim;
    bool armed;        /* its input has become active, and has not been answered */
    bool toggled_on;   /* fired, and not yet switched off */
    int64_t rested_ns; /* when it last stopped playing, if it has fired */
    uint64_t firings;
};

/* The spec is borrowed. The same seed and name give the same shuffles. */
void trigger_init(struct live_trigger *trigger, const struct trigger *spec, int seed);

enum rank trigger_rank(const struct live_trigger *trigger);

/* Takes its inputs' changes, as sense_settle() does. */
void trigger_settle(struct live_trigger *trigger, int64_t due_ns, int64_t now_ns);

/* When its input, its timer, or the end of its play is due. Each may be past, or NEVER.
 * `quiet_ns` is when a visitor last stopped playing. */
int64_t trigger_fire_ns(const struct live_trigger *trigger);
int64_t trigger_timer_ns(const struct live_trigger *trigger, int64_t quiet_ns);
int64_t trigger_end_ns(const struct live_trigger *trigger);

/* Whether it is kept on by someone, rather than running out a set time. */
bool trigger_held(const struct live_trigger *trigger);

/* Ends its play, and starts the cooldown. */
void trigger_stop(struct live_trigger *trigger, int64_t now_ns);
