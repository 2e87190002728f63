/* The last pass: turns a picture, fits it to the screen and converts its colour. */
#pragma once

#include "render/kit.h"
#include "settings/settings.h"

struct presentation {
    const struct gl_target *target; /* with no framebuffer it is the window, which is y-up */
    int rotate;                     /* degrees clockwise */
    enum fit fit;
    struct colour_space colour;
};

/* Zeroed, it owns nothing. */
struct presenter {
    struct picture_program plain, crisp;
};

bool presenter_init(struct presenter *presenter, struct error *error);
void presenter_finish(struct presenter *presenter);

/* `size` is the picture's working size, whatever its textures hold. */
void presenter_draw(const struct presenter *presenter, struct picture picture, struct size size,
                    const struct presentation *presentation);
