/* Where live frames come from: a camera, a looped video file or the demo scene.
 *
 * Each source has a thread of its own. These calls are for the loop's thread, and return at once.
 * A source that has failed stays failed: destroy it and make another. */
#pragma once

#include "base/error.h"
#include "base/frame.h"
#include "settings/settings.h"

struct source_params {
    struct camera_settings settings;
    struct size wanted; /* the largest working size, for a source that can choose */
    bool whole_view;    /* the camera must not crop to that shape */
    int max_side;       /* the GPU's limit */
};

enum source_state { SOURCE_STARTING, SOURCE_RUNNING, SOURCE_FAILED };

struct source_status {
    enum source_state state;
    struct error detail; /* running: "imx708, 1280x720 YUV420"; failed: the cause */
    bool tailored;       /* it chose its size from `wanted` */
};

struct source;

struct source *source_create(const struct source_params *params);

/* Ends all loans. The thread winds down by itself. */
void source_destroy(struct source *source);

/* Readable when there is a frame or a change of state; source_status() drains it. */
int source_fd(const struct source *source);
struct source_status source_status(struct source *source);

/* The newest frame, or NULL if none is new. It is on loan until released; two may be at once. */
const struct frame *source_acquire(struct source *source);
void source_release(struct source *source, const struct frame *frame);

/* Waits a little for every thread to end, and stops libcamera. For the end of the program. */
void sources_finish(void);
