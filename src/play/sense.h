/* One trigger's inputs (its line, its key and presence) made into one steady level. */
#pragma once

#include "base/flow.h"
#include "play/debounce.h"
#include "settings/settings.h"

/* Starts as all zero. */
struct sense {
    const struct trigger_settings *settings;
    struct debounce line, key, presence;
    bool warm;             /* the line's warm-up is over */
    float moving;          /* per cent of the region, in the last frame */
    unsigned moved_frames; /* a bit a frame, newest lowest: it was over the threshold */
    int64_t seen_ns;
    bool active;
    int64_t active_ns; /* when it became so */
};

/* The settings are borrowed. An input that they no longer have is let go. */
void sense_configure(struct sense *sense, const struct trigger_settings *settings, int64_t now_ns);

void sense_see(struct sense *sense, const struct flow *flow, int64_t time_ns);

/* When sense_settle() next has something to do, or NEVER. */
int64_t sense_due_ns(const struct sense *sense);

/* Takes what is due by `due_ns`. `now_ns` is later than that when edges are delivered late. */
void sense_settle(struct sense *sense, int64_t due_ns, int64_t now_ns);

bool sense_stuck(const struct sense *sense, int64_t now_ns);
