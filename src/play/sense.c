#include "play/sense.h"

#include "base/clock.h"
#include "base/util.h"

/* Presence counts frames rather than time: one bad frame is then no visitor at any frame rate,
 * and a video that repeats every frame still shows one. */
enum { RECENT_FRAMES = 6, FRAMES_NEEDED = 3 };

static const float staying_share = 0.5f; /* of the threshold, once someone has been seen */
static const int64_t linger_ns = 1500 * NS_PER_MS;
static const int64_t blind_ns = 2 * NS_PER_S;       /* with no frames, nobody is there */
static const int64_t busy_room_ns = 600 * NS_PER_S; /* a crowd may move for this long */

void sense_configure(struct sense *sense, const struct trigger_settings *settings, int64_t now_ns)
{
    sense->settings = settings;
    sense->line.rise_ns = sense->line.fall_ns = ms_to_ns(settings->debounce_ms);
    /* A key has no spikes, and some foot switches send press and release together. */
    sense->key.fall_ns = sense->line.fall_ns;
    sense->presence.fall_ns = linger_ns;
    sense->warm = now_ns >= seconds_to_ns(settings->warmup_s);

    if (settings->gpio == NO_PIN)
        debounce_set(&sense->line, false, now_ns);
    if (!settings->key)
        debounce_set(&sense->key, false, now_ns);
}

void sense_see(struct sense *sense, const struct flow *flow, int64_t time_ns)
{
    float threshold = sense->settings->presence * (sense->presence.level ? staying_share : 1);
    sense->moving = 100 * flow_moving_share(flow, sense->settings->region);
    sense->moved_frames = sense->moved_frames << 1 | (sense->moving >= threshold);
    sense->moved_frames &= (1U << RECENT_FRAMES) - 1;
    sense->seen_ns = time_ns;
    debounce_set(&sense->presence, __builtin_popcount(sense->moved_frames) >= FRAMES_NEEDED,
                 time_ns);
}

static int64_t blind_due_ns(const struct sense *sense)
{
    return sense->moved_frames || sense->moving > 0 ? sense->seen_ns + blind_ns : NEVER;
}

static int64_t warm_due_ns(const struct sense *sense)
{
    return sense->warm ? NEVER : seconds_to_ns(sense->settings->warmup_s);
}

int64_t sense_due_ns(const struct sense *sense)
{
    const int64_t times[] = {debounce_due_ns(&sense->line), debounce_due_ns(&sense->key),
                             debounce_due_ns(&sense->presence), blind_due_ns(sense),
                             warm_due_ns(sense)};
    int64_t first = NEVER;
    for (size_t i = 0; i < ARRAY_LEN(times); i++)
        first = MIN(first, times[i]);
    return first;
}

void sense_settle(struct sense *sense, int64_t due_ns, int64_t now_ns)
{
    if (blind_due_ns(sense) <= due_ns) {
        sense->moving = 0;
        sense->moved_frames = 0;
        debounce_set(&sense->presence, false, sense->seen_ns);
    }
    sense->warm |= warm_due_ns(sense) <= due_ns;
    debounce_settle(&sense->line, due_ns);
    debounce_settle(&sense->key, due_ns);
    debounce_settle(&sense->presence, due_ns);

    bool active = (sense->line.level && sense->warm) || sense->key.level || sense->presence.level;
    if (active && !sense->active)
        sense->active_ns = now_ns;
    sense->active = active;
}

bool sense_stuck(const struct sense *sense, int64_t now_ns)
{
    int64_t limit_ns = seconds_to_ns(sense->settings->max_hold_s);
    if (!sense->active || limit_ns == 0)
        return false;
    if (!sense->line.level && !sense->key.level)
        limit_ns = MAX(limit_ns, busy_room_ns);
    return now_ns - sense->active_ns >= limit_ns;
}
