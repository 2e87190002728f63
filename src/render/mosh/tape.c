#include "render/mosh/tape.h"

#include <math.h>

#include "base/clock.h"

static const int64_t shortest_record_ns = 30 * NS_PER_MS;
static const int64_t slack_ns = NS_PER_MS;

bool tape_init(struct tape *tape, struct error *error)
{
    *tape = (struct tape){};
    return gl_program_init(&tape->blend, &SHADER("mosh/blend_fields.frag"), error);
}

void tape_finish(struct tape *tape)
{
    gl_program_finish(&tape->blend);
    gl_targets_finish(tape->held, 2);
    gl_targets_finish(tape->reel, TAPE_LENGTH);
}

bool tape_resize(struct tape *tape, struct size cells, bool reel, struct error *error)
{
    if (!reel || !size_equal(tape->reel->size, cells)) {
        gl_targets_finish(tape->reel, TAPE_LENGTH);
        tape->recorded = 0;
    }
    return gl_targets_resize(tape->held, 2, cells, error) &&
           (!reel || gl_targets_resize(tape->reel, TAPE_LENGTH, cells, error));
}

void tape_forget(struct tape *tape)
{
    for (int i = 0; i < tape->recorded; i++)
        gl_target_clear(&tape->reel[(tape->head + TAPE_LENGTH - i) % TAPE_LENGTH]);
    for (int i = 0; i < 2; i++)
        gl_target_clear(&tape->held[i]);
    tape->recorded = 0;
    tape->caught = false;
}

static void blend(struct tape *tape, const struct gl_target *into, const struct gl_target *field,
                  float field_weight, float held_weight)
{
    pass_begin(&tape->blend, into);
    pass_texture("u_field", field->texture, GL_NEAREST);
    pass_texture("u_held", tape->held[0].texture, GL_NEAREST);
    pass_vec2("u_weights", field_weight, held_weight);
    pass_draw();
}

static void record(struct tape *tape, const struct gl_target *field, int64_t time_ns)
{
    if (!tape->reel->texture ||
        (tape->recorded && time_ns - tape->reel_ns[tape->head] < shortest_record_ns))
        return;
    tape->head = (tape->head + 1) % TAPE_LENGTH;
    tape->recorded = MIN(tape->recorded + 1, TAPE_LENGTH);
    tape->reel_ns[tape->head] = time_ns;
    blend(tape, &tape->reel[tape->head], field, 1, 0);
}

/* The field of that moment, or NULL if the reel does not reach back so far. */
static const struct gl_target *wound_to(const struct tape *tape, int64_t time_ns)
{
    for (int i = 0; i < tape->recorded; i++) {
        int place = (tape->head + TAPE_LENGTH - i) % TAPE_LENGTH;
        if (tape->reel_ns[place] <= time_ns + slack_ns)
            return &tape->reel[place];
    }
    return NULL;
}

bool tape_is_waiting(const struct tape *tape, const struct stroke *stroke)
{
    const struct gesture_settings *g = stroke->gesture ? &stroke->gesture->settings.gesture : NULL;
    return g && g->wait_for_motion > 0 && (stroke->fresh || !tape->caught || g->refreeze_ms > 0);
}

/* Whether this is the frame at which a freeze or a loop takes its motion. */
static bool catches(struct tape *tape, const struct stroke *stroke, float moving, int64_t time_ns)
{
    const struct gesture_settings *g = &stroke->gesture->settings.gesture;
    tape->caught &= !stroke->fresh;
    bool due = !tape->caught || (g->refreeze_ms > 0 &&
                                 time_ns + slack_ns - tape->caught_ns >= ms_to_ns(g->refreeze_ms));
    /* The opening frame has no residual, and may have no frame before it to be measured against. */
    if (!due || stroke->fresh || moving < g->wait_for_motion)
        return false;
    tape->caught = true;
    tape->caught_ns = time_ns;
    return true;
}

struct taped tape_play(struct tape *tape, const struct gl_target *field,
                       const struct stroke *stroke, float moving, int64_t time_ns)
{
    if (!stroke->gesture) {
        record(tape, field, time_ns);
        return (struct taped){field};
    }
    const struct gesture_settings *g = &stroke->gesture->settings.gesture;
    bool catching = catches(tape, stroke, moving, time_ns);
    int64_t loop_ns = ms_to_ns(g->loop_ms), delay_ns = ms_to_ns(g->delay_ms);
    bool looping = loop_ns > 0 && tape->caught && time_ns + slack_ns - tape->caught_ns >= loop_ns;
    if (!looping)
        record(tape, field, time_ns);
    if (g->freeze && tape->caught && !catching)
        return (struct taped){tape->held, true};

    const struct gl_target *source = field;
    if (looping) {
        int64_t phase_ns = (time_ns + slack_ns - tape->caught_ns) % loop_ns;
        source = wound_to(tape, tape->caught_ns + (g->reverse ? loop_ns - phase_ns : phase_ns));
    } else if (delay_ns > 0) {
        source =
            wound_to(tape, time_ns - (g->reverse ? 2 * (stroke->age_ns % delay_ns) : delay_ns));
    } else if (!g->freeze && !g->reverse && g->average_ms == 0) {
        return (struct taped){field};
    }

    float kept = g->average_ms > 0 ? expf(-(float)stroke->step_ns / (g->average_ms * 1e6f)) : 0;
    float sign = !source ? 0 : g->reverse && (looping || loop_ns == 0) ? -1 : 1;
    if (stroke->fresh)
        kept = 0;
    blend(tape, &tape->held[1], source ? source : tape->held, sign * (1 - kept), kept);
    SWAP(tape->held[0], tape->held[1]);
    return (struct taped){tape->held};
}
