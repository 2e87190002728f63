/* Shader programs, from the files under shaders/ or from an artist's text. */
#pragma once

#include <GLES2/gl2.h>

#include "base/error.h"

/* Zeroed, it owns nothing. */
struct gl_program {
    GLuint id;
    char name[48]; /* for messages and timings: the fragment shader's, such as "mosh.frag" */
    const char *vertex, *fragment; /* kept, with the defines, for a build that is put off */
    char defines[96];
};

struct gl_program_params {
    const char *fragment;      /* a file under shaders/, such as "mosh.frag" */
    const char *fragment_text; /* if set, the source itself, and `fragment` only names it */
    const char *vertex;        /* "quad.vert" if NULL; its `a_position` is attribute 0 */
    const char *defines;       /* whole lines put before both shaders, or NULL */
};

#define SHADER(...) ((struct gl_program_params){.fragment = __VA_ARGS__})

/* On failure the error holds the shader's name and the driver's message. On a real GPU, a program
 * that uses quad.vert must also pass gl_program_draws(). */
bool gl_program_init(struct gl_program *program, const struct gl_program_params *params,
                     struct error *error);
void gl_program_finish(struct gl_program *program);

/* Puts off building each built-in program until its first use. That suits a software renderer,
 * which compiles at the first draw anyway; on a GPU it would stutter. */
void gl_programs_defer(bool defer);
bool gl_programs_deferred(void);

/* The program's GL name, built now if that was put off. */
GLuint gl_program_id(const struct gl_program *program);

/* Whether a draw with this program writes pixels. A Pi 3 finishes compiling at the first draw, and
 * silently skips a shader that proves too big. Waits for the GPU: not for use in a frame. */
bool gl_program_draws(const struct gl_program *program);
