#include "render/looks/look_program.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"

/* Mesa's log starts `0:LINE(COLUMN): error: ...`; only its first error is worth reading. */
static bool blame(const struct look *look, struct error *error)
{
    const char *file = *look->path ? look->path : look->name;
    const char *message = strstr(error->text, ": ") + 2, *first = strstr(message, "error: ");
    if (!first)
        return error_set(error, "%s: %s", file, message);
    const char *line = first, *cause = first + strlen("error: ");
    while (line > message && line[-1] != '\n')
        line--;
    int length = (int)strcspn(cause, "\n");
    if (strncmp(line, "0:", 2) == 0)
        return error_set(error, "%s:%ld: %.*s", file, strtol(line + 2, NULL, 10), length, cause);
    return error_set(error, "%s: %.*s", file, length, cause);
}

/* Reads `uniform sampler2D iSoft; // radius * 0.5`. */
static bool read_softness(struct look_program *program, const struct look *look,
                          struct error *error)
{
    const char *declaration = strstr(look->text, "sampler2D iSoft");
    char factor[16] = "1";
    if (!declaration)
        return true;
    sscanf(declaration, "sampler2D iSoft ; // %39[A-Za-z0-9_] * %15[0-9.]", program->soft_key,
           factor);
    for (char *c = program->soft_key; *c; c++)
        *c = (char)tolower(*c);
    if (number_parse(factor, &program->soft_factor) && look_find_parameter(look, program->soft_key))
        return true;
    return error_set(error, "look: follow `uniform sampler2D iSoft;` with // and the name of the "
                            "parameter that gives its radius");
}

static bool uses(const struct look_program *program, const char *uniform)
{
    return glGetUniformLocation(program->program.packed.id, uniform) >= 0;
}

bool look_program_init(struct look_program *program, const struct look *look, struct error *error)
{
    char name[NAME_CAPACITY + 16], *source;
    *program = (struct look_program){.text = checked(strdup(look->text))};
    text_format(name, sizeof name, "looks/%s.frag", look->name);
    /* The comment on top names the program to tools that read shaders. */
    if (asprintf(&source, "// The look %s.\n%s#line 1\n%s\n", look->name,
                 asset_find("shaders/aids/prelude.frag")->text, look->text) < 0)
        source = checked(NULL);
    char *version = strstr(source, "#version 100");
    if (version)
        version[0] = version[1] = '/';

    bool built =
        strstr(look->text, "mainImage") ||
        error_set(error, "look: it needs a `void mainImage(out vec4 colour, in vec2 pixel)`");
    built = built && read_softness(program, look, error) &&
            picture_program_init(
                &program->program,
                &SHADER(name, .fragment_text = source, .defines = "#define LOOK\n"), error);
    free(source);
    if (!built) {
        look_program_finish(program);
        return blame(look, error);
    }
    program->wants_camera = uses(program, "iChannel0");
    program->wants_last = uses(program, "iChannel1");
    program->wants_focus = uses(program, "iFocus");
    program->wants_motion = uses(program, "iChannel2") || program->wants_focus;
    return true;
}

void look_program_finish(struct look_program *program)
{
    picture_program_finish(&program->program);
    free(program->text);
    *program = (struct look_program){};
}
