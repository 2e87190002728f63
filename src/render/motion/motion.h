/* Measures motion between one frame and the next, on the GPU, at a fixed small size. */
#pragma once

#include "base/flow.h"
#include "render/kit.h"

struct motion;

struct motion *motion_create(struct error *error);
void motion_destroy(struct motion *motion);

/* Sets the shape of the pictures to come. A new shape forgets the last frame. */
bool motion_resize(struct motion *motion, struct size working_size, struct error *error);

/* Wipes every trace of earlier frames; the next one then measures as still. */
void motion_forget(struct motion *motion);

/* Takes the next frame, as kit_reduce() leaves its luma. `noise_gate` is 1 by default. */
void motion_measure(struct motion *motion, const struct gl_target *soft_luma, float noise_gate);

/* The latest field, about one cell to 16 px, packed as lib/vector.glsl says. Exactly zero where
 * nothing moves, and the global motion where a cell cannot be measured. */
const struct gl_target *motion_field(const struct motion *motion);

/* Its left half, packed the same way, is the motion of the frame as a whole. */
const struct gl_target *motion_global(const struct motion *motion);

/* Reads the latest field back. The vectors last until the next call. */
struct flow motion_read(struct motion *motion);
