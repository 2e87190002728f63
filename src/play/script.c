#include "play/script.h"

#include <string.h>

#include "base/clock.h"

static const float longest_s = 1e7f;

static bool time_parse(const char *text, int64_t *time_ns)
{
    float seconds;
    if (!number_parse(text, &seconds) || seconds < 0 || seconds > longest_s)
        return false;
    /* A little early, so that a time which names a frame is never a hair after it. */
    *time_ns = seconds_to_ns(seconds * (1 - 1e-7)) - NS_PER_US;
    return true;
}

bool press_parse(struct press *press, const char *text, const struct config *config,
                 struct error *error)
{
    char copy[128], *end = copy;
    text_format(copy, sizeof copy, "%s", text);
    const char *name = strsep(&end, "@"), *start = strsep(&end, "-");
    *press = (struct press){config_need_gesture(config, name, error), 0, INT64_MAX};
    if (!press->gesture)
        return false;
    if ((start && !time_parse(start, &press->start_ns)) ||
        (end && *end && !time_parse(end, &press->end_ns)))
        return error_set(error, "write GESTURE@START or GESTURE@START-END, in seconds");
    return press->end_ns > press->start_ns || error_set(error, "it must end after it starts");
}

void script_play(struct script *script, struct player *player, int64_t time_ns)
{
    const struct press *top = NULL;
    for (const struct press *press = script->presses; press < script->presses + script->count;
         press++)
        if (press->start_ns <= time_ns && time_ns < press->end_ns &&
            (!top || press->start_ns >= top->start_ns))
            top = press;
    if (top && top != script->held)
        player_press(player, top->gesture, time_ns);
    else if (!top && script->held)
        player_release(player, time_ns);
    script->held = top;
}
