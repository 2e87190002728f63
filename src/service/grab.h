/* Copies the picture on screen for a client. The copy is drawn with a frame, and read once the GPU
 * has finished, a strip at each flip, so that the piece does not stutter. */
#pragma once

#include "service/stage.h"

/* Zeroed, it owns nothing. */
struct grab {
    struct gl_target target;
    uint8_t *pixels; /* NULL unless one is under way */
    int fd, rows_read;
    int64_t time_ns;
};

enum grab_kind {
    GRAB_STILL,   /* RGB, at full size */
    GRAB_VIDEO,   /* limited-range BT.601, small enough to be read every frame */
    GRAB_PREVIEW, /* full-range BT.601, smaller still */
};

/* Call after stage_draw() or, with `black`, after stage_draw_black(). */
bool grab_begin(struct grab *grab, const struct stage *stage, enum grab_kind kind, bool black,
                int64_t time_ns);

/* Reads a strip. Once all is read, gives a file of packed pixels to close(); until then, -1. */
int grab_continue(struct grab *grab);

void grab_finish(struct grab *grab);
