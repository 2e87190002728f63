/* Programs and textures that many passes share. */
#pragma once

#include "render/picture.h"

struct kit {
    struct picture_program copy, reduce_luma, reduce_colour;
    GLuint noise; /* lib/noise.glsl reads it; it repeats */
    GLuint font;  /* lib/font.glsl reads it */
};

bool kit_init(struct kit *kit, struct error *error);
void kit_finish(struct kit *kit);

void kit_copy(const struct kit *kit, const struct gl_target *target, const struct picture *picture,
              struct colour_space colour);

/* The size that motion is measured at: about 320x180, in whole cells of 4 by 4. */
struct size kit_soft_size(struct size working_size);

/* Shrink a picture by averaging, at best up to four times. The first leaves its luma_at() in .r. */
void kit_reduce_luma(const struct kit *kit, const struct gl_target *target,
                     const struct picture *picture);
void kit_reduce(const struct kit *kit, const struct gl_target *target,
                const struct picture *picture, struct colour_space colour);

/* A character's place in the font; that of a space if it has none. */
int kit_glyph(char character);
