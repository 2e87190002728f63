/* Solid shapes, drawn through mesh.vert. The eye is at the origin and looks down -z. */
#pragma once

#include "base/space.h"
#include "render/gl/pass.h"

struct vertex {
    struct vec3 position, normal;
};

/* Zeroed, it owns nothing. */
struct mesh {
    GLuint buffer;
    int count;
};

/* Triangles, anticlockwise as seen from outside. */
void mesh_init(struct mesh *mesh, const struct vertex *vertices, int count);
void mesh_finish(struct mesh *mesh);

/* Sets how far the view spreads. `y_down` is for a target whose first row is the top. */
void mesh_set_lens(struct size size, float zoom, bool y_down);

/* Draws the faces that look towards the eye, with the current program. */
void mesh_draw(const struct mesh *mesh, struct turn turn, struct vec3 place, float scale);
