#include "render/gl/program.h"

#include <assert.h>
#include <string.h>

#include "base/assets.h"
#include "render/gl/context.h"
#include "render/gl/pass.h"

static const char *shader_text(const char *file)
{
    char name[128];
    text_format(name, sizeof name, "shaders/%s", file);
    const struct asset *asset = asset_find(name);
    assert(asset);
    return asset->text;
}

static bool attach(GLuint program, GLenum stage, const char *name, const char *defines,
                   const char *text, struct error *error)
{
    const char *parts[] = {"#version 100\n", defines ? defines : "", text};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, ARRAY_LEN(parts), parts, NULL);
    glCompileShader(shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[sizeof error->text] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        error_set(error, "%s: %s", name, log);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool build(struct gl_program *program, const struct gl_program_params *params,
                  struct error *error)
{
    const char *vertex = params->vertex ? params->vertex : "quad.vert";
    const char *text =
        params->fragment_text ? params->fragment_text : shader_text(params->fragment);
    if (!attach(program->id, GL_VERTEX_SHADER, vertex, params->defines, shader_text(vertex),
                error) ||
        !attach(program->id, GL_FRAGMENT_SHADER, params->fragment, params->defines, text, error))
        return false;

    glBindAttribLocation(program->id, 0, "a_position");
    glLinkProgram(program->id);
    GLint linked = GL_FALSE;
    glGetProgramiv(program->id, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[sizeof error->text] = "";
        glGetProgramInfoLog(program->id, sizeof log, NULL, log);
        return error_set(error, "%s: %s", params->fragment, log);
    }
    /* Software has no size limit to find, and the trial would double its time to start. */
    if (!params->vertex && !gl_is_software() && !gl_program_draws(program))
        return error_set(error, "%s: draws nothing on this GPU; it may be too big for it",
                         params->fragment);
    return true;
}

bool gl_program_init(struct gl_program *program, const struct gl_program_params *params,
                     struct error *error)
{
    program->id = glCreateProgram();
    text_format(program->name, sizeof program->name, "%.*s", (int)strcspn(params->fragment, "."),
                params->fragment);
    if (build(program, params, error))
        return true;
    gl_program_finish(program);
    return false;
}

void gl_program_finish(struct gl_program *program)
{
    if (program->id)
        glDeleteProgram(program->id);
    *program = (struct gl_program){0};
}

bool gl_program_draws(const struct gl_program *program)
{
    enum { SIDE = 4 };
    static const uint8_t unlikely[4] = {37, 201, 113, 59};
    uint8_t pixels[SIDE * SIDE][4];
    struct gl_target target = {0};
    struct error error;
    if (!gl_target_resize(&target, (struct size){SIDE, SIDE}, &error))
        return false;

    glClearColor(unlikely[0] / 255.0f, unlikely[1] / 255.0f, unlikely[2] / 255.0f,
                 unlikely[3] / 255.0f);
    pass_begin(program, &target);
    glClearColor(0, 0, 0, 0);
    pass_draw();
    gl_target_read(&target, pixels[0]);
    gl_target_finish(&target);

    for (size_t i = 0; i < ARRAY_LEN(pixels); i++)
        if (memcmp(pixels[i], unlikely, sizeof unlikely) != 0)
            return true;
    return false;
}
