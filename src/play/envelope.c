#include "play/envelope.h"

#include <math.h>

#include "base/clock.h"

/* Frame times are rounded to the nanosecond, and must not slip to the period before. */
static const int64_t slack_ns = NS_PER_US;

static int64_t periods(int64_t age_ns, float period_ms)
{
    return period_ms > 0 ? (age_ns + slack_ns) / MAX(ms_to_ns(period_ms), 1) : 0;
}

/* From 0 while it plays to 1 when the picture is clean. */
static float recovery(const struct envelope *envelope, const struct mosh_settings *mosh,
                      int64_t time_ns)
{
    int64_t length_ns = mosh->recovery == RECOVERY_KEYFRAME ? 0 : ms_to_ns(mosh->recover_ms);
    int64_t since_ns = time_ns - envelope->held_ns;
    return since_ns + slack_ns >= length_ns ? 1 : (float)since_ns / (float)length_ns;
}

/* A press on top of a moshed picture carries on from it, unless it brings a picture of its own. */
static void open_stroke(struct envelope *envelope, struct stroke *stroke)
{
    const struct settings *settings = &envelope->gesture->settings;
    int64_t keyframe = periods(stroke->age_ns, settings->mosh.keyframe_ms);
    stroke->fresh |= !envelope->moshed;
    if (stroke->fresh && (!envelope->moshed || settings->gesture.picture != START_CURRENT))
        stroke->opening = FROM_GESTURE;
    else if (!stroke->fresh && keyframe != envelope->keyframe)
        stroke->opening = FROM_CLEAN;
    envelope->keyframe = keyframe;
}

/* The fade is mixed into a picture that feeds back, so each frame takes only the share that leaves
 * 1 - recovered of the mosh. The fade is then linear at any frame rate. */
static void recover_stroke(const struct envelope *envelope, float recovered, struct stroke *stroke)
{
    if (envelope->gesture->settings.mosh.recovery == RECOVERY_HEAL) {
        stroke->healed = recovered;
        return;
    }
    stroke->clean = fmaxf(0, 1 - (1 - recovered) / (1 - envelope->recovered));
    stroke->strength *= 1 - recovered;
}

struct stroke envelope_advance(struct envelope *envelope, struct cue cue, int64_t time_ns)
{
    struct stroke stroke = {.step_ns = CLAMP(time_ns - envelope->last_ns, 0, NS_PER_S)};
    envelope->last_ns = time_ns;
    if (cue.gesture && (cue.serial != envelope->serial || cue.gesture != envelope->gesture)) {
        envelope->gesture = cue.gesture;
        envelope->serial = cue.serial;
        envelope->press_ns = time_ns;
        envelope->beat = -1;
        envelope->frame = 0;
    }
    if (!envelope->gesture)
        return stroke;

    const struct settings *settings = &envelope->gesture->settings;
    float beat_ms = settings->gesture.beat_ms;
    int64_t beat = cue.gesture ? periods(time_ns - envelope->press_ns, beat_ms) : envelope->beat;
    stroke.fresh = beat != envelope->beat;
    stroke.age_ns = MAX(0, time_ns - envelope->press_ns - beat * ms_to_ns(beat_ms));
    envelope->beat = beat;
    bool resting = beat_ms > 0 && stroke.age_ns > ms_to_ns(beat_ms * settings->gesture.beat_share);
    float attack_ns = (float)ms_to_ns(settings->gesture.attack_ms);
    stroke.strength = attack_ns > 0 ? fminf(1, (float)stroke.age_ns / attack_ns) : 1;

    float recovered = 0;
    if (cue.gesture && !resting) {
        envelope->held_ns = time_ns;
        open_stroke(envelope, &stroke);
    } else {
        recovered = envelope->moshed ? recovery(envelope, &settings->mosh, time_ns) : 1;
        if (recovered < 1)
            recover_stroke(envelope, recovered, &stroke);
    }
    envelope->recovered = recovered;
    envelope->moshed = recovered < 1;
    if (!envelope->moshed && !cue.gesture)
        envelope->gesture = NULL;

    stroke.gesture = envelope->moshed ? envelope->gesture : NULL;
    stroke.frame = envelope->frame++;
    stroke.press = (uint32_t)envelope->serial;
    return stroke;
}

void envelope_restart(struct envelope *envelope)
{
    envelope->moshed = false;
}

void envelope_configure(struct envelope *envelope, const struct config *config)
{
    if (envelope->gesture)
        envelope->gesture = config_find_gesture(config, envelope->gesture->name);
    envelope->moshed &= envelope->gesture != NULL;
}
