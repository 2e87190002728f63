/* Draws one look, with whatever it asks for, into pictures of its own. */
#pragma once

#include "render/looks/aids.h"
#include "render/looks/look_program.h"
#include "render/looks/teapot.h"

/* What all canvases share. */
struct easel {
    const struct kit *kit;
    struct aid_programs aids;
    struct teapot teapot;
    int64_t forget_ns;
};

/* Zeroed, it owns nothing. */
struct canvas {
    struct gl_target output[2], camera;
    struct aids aids;
    GLuint program; /* that drew last */
    int frames;
    int64_t drawn_ns, wiped_ns;
};

bool canvas_draw(struct canvas *canvas, const struct easel *easel, const struct look *look,
                 const struct look_program *program, const struct look_frame *frame,
                 struct picture *picture, struct error *error);
void canvas_finish(struct canvas *canvas);
