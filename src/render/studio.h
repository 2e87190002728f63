/* An engine with a GL context and a player of its own, for commands that need no display. */
#pragma once

#include "render/engine.h"
#include "render/gl/context.h"

/* Zeroed, it owns nothing. */
struct studio {
    struct gl_context gl;
    struct player *player;
    struct engine *engine;
    struct gl_target screen;
};

/* With `every_shader`, even a software renderer builds them all at once. */
bool studio_init(struct studio *studio, const struct config *config, bool every_shader,
                 struct error *error);
void studio_finish(struct studio *studio);

bool studio_resize(struct studio *studio, struct size size, struct error *error);

/* One step, presented on `screen` and handed to the GPU, which may still be at work on it. */
bool studio_draw(struct studio *studio, const struct frame *frame, struct colour_space colour,
                 struct error *error);
