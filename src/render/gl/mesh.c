#include "render/gl/mesh.h"

void mesh_init(struct mesh *mesh, const struct vertex *vertices, int count)
{
    mesh->count = count;
    glGenBuffers(1, &mesh->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffer);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof *vertices, vertices, GL_STATIC_DRAW);
}

void mesh_finish(struct mesh *mesh)
{
    glDeleteBuffers(1, &mesh->buffer);
    *mesh = (struct mesh){};
}

void mesh_set_lens(struct size size, float zoom, bool y_down)
{
    float side = zoom * (float)MIN(size.width, size.height);
    pass_vec2("u_lens", side / (float)size.width, (y_down ? -side : side) / (float)size.height);
    glFrontFace(y_down ? GL_CW : GL_CCW);
}

void mesh_draw(const struct mesh *mesh, struct turn turn, struct vec3 place, float scale)
{
    glUniformMatrix3fv(pass_uniform("u_turn"), 1, GL_FALSE, (const GLfloat *)&turn);
    pass_vec4("u_place", place.x, place.y, place.z, scale);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffer);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(struct vertex), NULL);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(struct vertex),
                          (const void *)offsetof(struct vertex, normal));
    glEnableVertexAttribArray(1);
    glEnable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, mesh->count);
    glDisable(GL_CULL_FACE);
    glDisableVertexAttribArray(1);
    pass_drawn();
}
