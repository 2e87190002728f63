/* Where live frames come from: a camera, a looped video file or the demo scene.
 *
 * Every call is made on the loop's thread and returns at once; opening and closing go on in the
 * background. A source that has failed stays failed: destroy it and make another. */
#pragma once

#include "base/error.h"
#include "base/frame.h"
#include "settings/settings.h"

enum source_state { SOURCE_STARTING, SOURCE_RUNNING, SOURCE_FAILED };

struct source_params {
    struct camera_settings settings;
    struct size wanted; /* the largest working size, for a source that can choose */
    int max_side;       /* the GPU's limit */
};

struct source {
    const struct source_ops *ops;
    int fd; /* readable when there is a frame or a change of state; acquire() drains it */
    /* Only acquire() changes these. */
    enum source_state state;
    struct error detail; /* running: "imx708, 1280x720 YUV420 at 30 fps"; failed: the cause */
    float fps;           /* the rate to expect, once running */
};

struct source_ops {
    /* The newest frame, with a CLOCK_MONOTONIC time, or NULL if none is new. Older ones are
     * dropped. It is on loan until release(); up to three may be on loan at once. */
    const struct frame *(*acquire)(struct source *source);
    void (*release)(struct source *source, const struct frame *frame);
    /* Ends all loans. */
    void (*destroy)(struct source *source);
};

/* None returns NULL: a source that cannot start becomes SOURCE_FAILED. */
struct source *camera_source_create(const struct source_params *params);
struct source *file_source_create(const struct source_params *params);
struct source *demo_source_create(const struct source_params *params);

/* Waits for cameras to close and stops libcamera. Call once, before the program ends. */
void camera_sources_finish(void);
