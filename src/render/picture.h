/* A picture on the GPU, however it is stored. Shaders read it through lib/picture.glsl, so that
 * the camera's planes are used where they lie and never converted in a pass of their own. */
#pragma once

#include "base/colour.h"
#include "render/gl/pass.h"

/* From a place in the picture (0 to 1, y down) to a texture coordinate. */
struct uv_transform {
    float u[3], v[3]; /* each is dotted with (x, y, 1) */
};

/* Borrows its textures. */
struct picture {
    bool planar; /* one texture a component, each in .r; otherwise all three in textures[0] */
    GLuint textures[3];
    struct size size; /* texels of textures[0] */
    struct colour_space colour;
    struct uv_transform transform;
};

/* A program that includes lib/picture.glsl, built for both kinds of storage. */
struct picture_program {
    struct gl_program packed, planar;
};

struct picture picture_of_target(const struct gl_target *target, struct colour_space colour);

/* Views of a picture. They only change its transform. */
struct picture picture_cropped(struct picture picture, struct region region);
struct picture picture_flipped(struct picture picture, bool left_right, bool top_bottom);
struct picture picture_rotated(struct picture picture, int degrees_clockwise);
struct picture picture_covering(struct picture picture, struct size shape); /* a centred crop */

/* The texels that the view spans, across and down. */
struct size picture_extent(const struct picture *picture);

bool picture_program_init(struct picture_program *program, const struct gl_program_params *params,
                          struct error *error);
void picture_program_finish(struct picture_program *program);

/* pass_begin() with the right variant, and the picture bound so that picture_at() gives `colour`.
 * Each such pass costs a Pi one copy of every imported plane that the shader reads. */
void picture_pass_begin(const struct picture_program *program, const struct gl_target *target,
                        const struct picture *picture, struct colour_space colour);

/* The same for a further draw into the current target. */
void picture_pass_use(const struct picture_program *program, const struct picture *picture,
                      struct colour_space colour);

/* Sets a vec2 to the texture-coordinate step that moves (x, y) across the view. */
void picture_pass_step(const char *name, const struct picture *picture, float x, float y);
