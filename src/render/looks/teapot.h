/* The chrome look's teapot, which needs geometry and so cannot be a plain look file. */
#pragma once

#include "render/gl/mesh.h"
#include "render/looks/look_frame.h"

/* Zeroed, it owns nothing. */
struct teapot {
    struct picture_program program;
    struct mesh mesh;
};

bool teapot_init(struct teapot *teapot, struct error *error);
void teapot_finish(struct teapot *teapot);

/* Draws over the current target, which has y up and a depth buffer. */
void teapot_draw(const struct teapot *teapot, const struct look_frame *frame, float scale,
                 float turn_s);
