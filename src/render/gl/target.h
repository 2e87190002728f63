/* Textures, and the RGBA8 textures that passes draw into. Row 0 is the top of the picture. */
#pragma once

#include <GLES2/gl2.h>

#include "base/error.h"
#include "base/geometry.h"

/* Zeroed, it owns nothing. With only a size, it stands for the window. */
struct gl_target {
    GLuint texture, framebuffer, depth;
    struct size size;
};

/* A clamped texture with no storage yet, left bound. */
GLuint gl_texture_create(void);

/* Gives the target this size, and does nothing if it has it. New storage holds anything. */
bool gl_target_resize(struct gl_target *target, struct size size, struct error *error);
void gl_target_finish(struct gl_target *target);

/* Adds a depth buffer, if it has none. It goes with the storage. */
void gl_target_add_depth(struct gl_target *target);

/* Resize or finish several targets. */
bool gl_targets_resize(struct gl_target *targets, size_t count, struct size size,
                       struct error *error);
void gl_targets_finish(struct gl_target *targets, size_t count);

/* Wipes the target to zeros, if it has storage. */
void gl_target_clear(const struct gl_target *target);

/* Copies the target out as packed RGBA. It waits for the passes that draw into this target, so
 * a live frame reads only what a finished frame drew. */
void gl_target_read(const struct gl_target *target, uint8_t *rgba);
void gl_target_read_rows(const struct gl_target *target, int first, int count, uint8_t *rgba);
