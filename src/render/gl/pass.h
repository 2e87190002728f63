/* One draw over a whole target:
 *
 *     pass_begin(&program, &target);
 *     pass_texture("u_field", field, GL_NEAREST);
 *     pass_float("u_gain", 1.5f);
 *     pass_draw();
 *
 * A name that the program does not use is ignored, so one caller can serve a shader's variants. */
#pragma once

#include "render/gl/program.h"
#include "render/gl/target.h"

/* Binds and clears the target, which spares a tiling GPU from loading its old contents. */
void pass_begin(const struct gl_program *program, const struct gl_target *target);

/* Changes program for a further draw into the same target. */
void pass_use(const struct gl_program *program);

/* Confines the following draws to a part of the target. */
void pass_viewport(struct rect area);

void pass_texture(const char *name, GLuint texture, GLint filter);
void pass_float(const char *name, float value);
void pass_vec2(const char *name, float x, float y);
void pass_vec3(const char *name, float x, float y, float z);
void pass_vec4(const char *name, float x, float y, float z, float w);

/* Sets a vec2 to one texel's share of a texture of this size. */
void pass_texel(const char *name, struct size size);

void pass_size(const char *name, struct size size);

/* For uniforms of other types. */
GLint pass_uniform(const char *name);

void pass_draw(void);

/* Tells the observer of a draw that the caller made itself, with geometry of its own. */
void pass_drawn(void);

/* Calls `observer` after every draw, with the program's name; NULL stops it. */
void pass_observe(void (*observer)(const char *name, void *user), void *user);
