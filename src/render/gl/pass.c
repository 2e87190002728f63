#include "render/gl/pass.h"

/* GL's own state is global, so this much more does no harm. */
static struct {
    const struct gl_program *program;
    int next_unit;
    void (*observer)(const char *name, void *user);
    void *observer_user;
} current;

void pass_begin(const struct gl_program *program, const struct gl_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->size.width, target->size.height);
    glClear(GL_COLOR_BUFFER_BIT | (target->depth ? GL_DEPTH_BUFFER_BIT : 0));
    pass_use(program);
}

void pass_use(const struct gl_program *program)
{
    glUseProgram(gl_program_id(program));
    current.program = program;
    current.next_unit = 0;
}

void pass_viewport(struct rect area)
{
    glViewport(area.x, area.y, area.width, area.height);
}

GLint pass_uniform(const char *name)
{
    return glGetUniformLocation(current.program->id, name);
}

void pass_texture(const char *name, GLuint texture, GLint filter)
{
    GLint location = pass_uniform(name);
    if (location < 0)
        return;
    glActiveTexture(GL_TEXTURE0 + current.next_unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glUniform1i(location, current.next_unit++);
}

void pass_float(const char *name, float value)
{
    glUniform1f(pass_uniform(name), value);
}

void pass_vec2(const char *name, float x, float y)
{
    glUniform2f(pass_uniform(name), x, y);
}

void pass_vec3(const char *name, float x, float y, float z)
{
    glUniform3f(pass_uniform(name), x, y, z);
}

void pass_vec4(const char *name, float x, float y, float z, float w)
{
    glUniform4f(pass_uniform(name), x, y, z, w);
}

void pass_texel(const char *name, struct size size)
{
    pass_vec2(name, 1.0f / (float)size.width, 1.0f / (float)size.height);
}

void pass_size(const char *name, struct size size)
{
    pass_vec2(name, (float)size.width, (float)size.height);
}

void pass_draw(void)
{
    /* Two triangles inside the viewport need no clipping, and a rasteriser sees a rectangle. */
    static const GLfloat corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    pass_drawn();
}

void pass_drawn(void)
{
    if (current.observer)
        current.observer(current.program->name, current.observer_user);
}

void pass_observe(void (*observer)(const char *name, void *user), void *user)
{
    current.observer = observer;
    current.observer_user = user;
}
