#include "render/gl/program.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/log.h"
#include "render/gl/context.h"
#include "render/gl/pass.h"

static bool deferring;

static bool is_linked(const struct gl_program *program)
{
    GLint linked = GL_FALSE;
    glGetProgramiv(program->id, GL_LINK_STATUS, &linked);
    return linked;
}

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
    const char *parts[] = {"#version 100\n", deferring ? "#define COMPILED_AT_FIRST_USE\n" : "",
                           defines, text};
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

static bool build(const struct gl_program *program, const char *text, struct error *error)
{
    if (!attach(program->id, GL_VERTEX_SHADER, program->vertex, program->defines,
                shader_text(program->vertex), error) ||
        !attach(program->id, GL_FRAGMENT_SHADER, program->name, program->defines,
                text ? text : shader_text(program->fragment), error))
        return false;

    glBindAttribLocation(program->id, 0, "a_position");
    glBindAttribLocation(program->id, 1, "a_normal");
    glLinkProgram(program->id);
    if (!is_linked(program)) {
        char log[sizeof error->text] = "";
        glGetProgramInfoLog(program->id, sizeof log, NULL, log);
        return error_set(error, "%s: %s", program->name, log);
    }
    /* Software has no size limit to find, and the trial would double its time to start. */
    if (!strcmp(program->vertex, "quad.vert") && !gl_is_software() && !gl_program_draws(program))
        return error_set(error, "%s: draws nothing on this GPU; it may be too big for it",
                         program->name);
    return true;
}

bool gl_program_init(struct gl_program *program, const struct gl_program_params *params,
                     struct error *error)
{
    *program = (struct gl_program){.id = glCreateProgram(),
                                   .vertex = params->vertex ? params->vertex : "quad.vert",
                                   .fragment = params->fragment_text ? NULL : params->fragment};
    text_format(program->name, sizeof program->name, "%s", params->fragment);
    text_format(program->defines, sizeof program->defines, "%s",
                params->defines ? params->defines : "");
    if ((deferring && program->fragment) || build(program, params->fragment_text, error))
        return true;
    gl_program_finish(program);
    return false;
}

void gl_programs_defer(bool defer)
{
    deferring = defer;
}

bool gl_programs_deferred(void)
{
    return deferring;
}

GLuint gl_program_id(const struct gl_program *program)
{
    struct error error;
    if (deferring && !is_linked(program) && !build(program, NULL, &error)) {
        log_error("%s", error.text);
        abort(); /* a built-in shader that does not compile is our bug */
    }
    return program->id;
}

void gl_program_finish(struct gl_program *program)
{
    if (program->id)
        glDeleteProgram(program->id);
    *program = (struct gl_program){};
}

bool gl_program_draws(const struct gl_program *program)
{
    enum { SIDE = 4, TARGET = 0, SOURCE };
    static const uint8_t unlikely[4] = {37, 201, 113, 59};
    uint8_t pixels[SIDE * SIDE][4];
    struct gl_target pair[2] = {};
    struct error error;
    bool drew = false;
    if (gl_targets_resize(pair, 2, (struct size){SIDE, SIDE}, &error)) {
        /* Every sampler starts at unit 0. A driver compiles for the kind of texture that it finds
         * there, so that is the usual kind; and not the target, which a copy would leave alone. */
        gl_target_clear(&pair[SOURCE]);
        glActiveTexture(GL_TEXTURE0);
        glBindTexture(GL_TEXTURE_2D, pair[SOURCE].texture);
        glClearColor(unlikely[0] / 255.0f, unlikely[1] / 255.0f, unlikely[2] / 255.0f,
                     unlikely[3] / 255.0f);
        pass_begin(program, &pair[TARGET]);
        glClearColor(0, 0, 0, 0);
        pass_draw();
        gl_target_read(&pair[TARGET], pixels[0]);
        for (size_t i = 0; i < ARRAY_LEN(pixels); i++)
            drew |= memcmp(pixels[i], unlikely, sizeof unlikely) != 0;
    }
    gl_targets_finish(pair, 2);
    return drew;
}
