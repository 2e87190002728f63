/* The course of a gesture in time: its attack, beats, keyframes and recovery. Every time counts
 * from the press, so the age of the installation makes no difference. */
#pragma once

#include "play/player.h"

enum opening_picture {
    CARRY_ON,     /* from the last frame */
    FROM_GESTURE, /* from the gesture's own picture */
    FROM_CLEAN,   /* a keyframe */
};

/* What one frame has to do. */
struct stroke {
    const struct gesture *gesture; /* NULL when the picture is clean */
    enum opening_picture opening;
    bool fresh;      /* a press or a beat: anything frozen or looped is taken again */
    int64_t age_ns;  /* since then */
    int64_t step_ns; /* since the last frame */
    uint32_t frame;  /* counts from the press */
    uint32_t press;  /* counts presses */
    float strength;  /* of the drag and the residual, from 0 to 1 */
    float clean;     /* the share of the camera to mix into this frame */
    float healed;    /* the share of blocks that show the camera */
};

/* Starts as all zero. */
struct envelope {
    const struct gesture *gesture;
    uint64_t serial;
    int64_t press_ns, last_ns, beat, keyframe;
    int64_t held_ns; /* the last frame that played in full */
    float recovered;
    bool moshed; /* the last frame was */
    uint32_t frame;
};

struct stroke envelope_advance(struct envelope *envelope, struct cue cue, int64_t time_ns);

/* Makes the next frame open afresh from the gesture's own picture, if one is still held. */
void envelope_restart(struct envelope *envelope);

/* Finds its gesture in a new config, or ends it. Call while the old one is still there. */
void envelope_configure(struct envelope *envelope, const struct config *config);
