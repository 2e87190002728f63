#include "play/trigger.h"

#include "base/clock.h"

/* A timer that only steps looks takes no time, so it needs some between its firings. */
static const int64_t shortest_idle_ns = 50 * NS_PER_MS;

void trigger_init(struct live_trigger *trigger, const struct trigger *spec, int seed)
{
    uint64_t state = (uint64_t)seed;
    for (const char *c = spec->name; *c; c++)
        state = state * 1000003 + (uint64_t)*c;
    *trigger = (struct live_trigger){
        .spec = spec, .gestures.random.state = state, .looks.random.state = ~state};
}

enum rank trigger_rank(const struct live_trigger *trigger)
{
    const struct trigger_settings *settings = &trigger->spec->settings;
    if (settings->kind != KIND_AUTO)
        return settings->kind == KIND_BUTTON ? RANK_BUTTON : RANK_SENSOR;
    bool high_line = settings->gpio != NO_PIN && settings->active == ACTIVE_HIGH;
    return high_line || settings->presence > 0 ? RANK_SENSOR : RANK_BUTTON;
}

/* Whether firing can do anything while it is already playing. A chattering sensor must not start
 * its gesture again and again, and nor must a button that has been given a cooldown. */
static bool fires_while_playing(const struct live_trigger *trigger)
{
    const struct trigger_settings *settings = &trigger->spec->settings;
    return trigger->claim.rank == RANK_TIMER || settings->mode == MODE_TOGGLE ||
           (trigger_rank(trigger) == RANK_BUTTON && settings->cooldown_ms == 0);
}

void trigger_settle(struct live_trigger *trigger, int64_t due_ns, int64_t now_ns)
{
    bool was_active = trigger->sense.active;
    sense_settle(&trigger->sense, due_ns, now_ns);
    if (trigger->sense.active != was_active)
        trigger->armed =
            trigger->sense.active && (!trigger->claim.gesture || fires_while_playing(trigger));
}

static int64_t cooled_ns(const struct live_trigger *trigger)
{
    if (trigger->firings == 0 || trigger->claim.gesture)
        return 0;
    return trigger->rested_ns + ms_to_ns(trigger->spec->settings.cooldown_ms);
}

int64_t trigger_fire_ns(const struct live_trigger *trigger)
{
    return trigger->armed ? cooled_ns(trigger) : NEVER;
}

int64_t trigger_timer_ns(const struct live_trigger *trigger, int64_t quiet_ns)
{
    float idle_s = trigger->spec->settings.idle_s;
    if (idle_s == 0)
        return NEVER;
    int64_t wait_ns = MAX(seconds_to_ns(idle_s), shortest_idle_ns);
    return MAX(MAX(quiet_ns, trigger->rested_ns) + wait_ns, cooled_ns(trigger));
}

static bool plays_for_duration(const struct live_trigger *trigger)
{
    return trigger->claim.rank == RANK_TIMER || trigger->spec->settings.mode == MODE_ONE_SHOT;
}

bool trigger_held(const struct live_trigger *trigger)
{
    if (plays_for_duration(trigger))
        return false;
    return trigger->spec->settings.mode == MODE_TOGGLE ? trigger->toggled_on
                                                       : trigger->sense.active;
}

int64_t trigger_end_ns(const struct live_trigger *trigger)
{
    const struct trigger_settings *settings = &trigger->spec->settings;
    int64_t start_ns = trigger->claim.start_ns;
    if (!trigger->claim.gesture)
        return NEVER;
    if (plays_for_duration(trigger))
        return start_ns + seconds_to_ns(settings->duration_s);

    int64_t longest_ns =
        settings->max_hold_s > 0 ? start_ns + seconds_to_ns(settings->max_hold_s) : NEVER;
    if (trigger_held(trigger))
        return longest_ns;
    return MIN(start_ns + ms_to_ns(settings->min_hold_ms), longest_ns);
}

void trigger_stop(struct live_trigger *trigger, int64_t now_ns)
{
    trigger->claim.gesture = NULL;
    trigger->toggled_on = false;
    trigger->rested_ns = now_ns;
}
