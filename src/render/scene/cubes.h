/* The demo scene. */
#pragma once

#include "render/gl/mesh.h"

/* Zeroed, it owns nothing. */
struct cubes {
    struct gl_program sky, cube;
    struct mesh mesh;
};

bool cubes_init(struct cubes *cubes, struct error *error);
void cubes_finish(struct cubes *cubes);
void cubes_draw(const struct cubes *cubes, const struct gl_target *target, GLuint noise,
                int64_t time_ns);
