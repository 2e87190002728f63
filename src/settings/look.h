/* A look as the settings know it: a shader's text, and the parameters that the text declares.
 *
 * The first line of the file, a // comment, describes the look. A uniform followed by a comment of
 * this form is a parameter, which `[look NAME]` may set:
 *
 *     uniform float size; // 24 (2 to 200) px: the side of a square
 *     uniform vec3 ink; // #ffb000: the colour of the characters
 *
 * The range, the unit and the help are optional. */
#pragma once

#include "settings/options.h"

enum { LOOK_MAX_PARAMETERS = 16 };

struct look_parameter {
    struct option_spec option; /* OPTION_NUMBER or OPTION_COLOUR, at offset 0 of `value` */
    float value[3];
    char uniform[NAME_CAPACITY]; /* as the shader spells it; the key is in lower case */
};

struct look {
    char name[NAME_CAPACITY]; /* a built-in's name, or the artist's file name without .frag */
    char path[TEXT_CAPACITY]; /* the artist's file; empty for a built-in */
    char about[TEXT_CAPACITY];
    char *text;  /* shaders/looks/NAME.frag with its includes expanded, or the artist's file */
    char *notes; /* holds the parameters' strings */
    struct look_parameter parameters[LOOK_MAX_PARAMETERS];
    int parameter_count;
};

/* Takes a copy of `text`. Fails, naming the line, on a declaration that makes no sense. */
bool look_init(struct look *look, const char *file, const char *text, struct error *error);
void look_finish(struct look *look);

/* NULL if the look declares no such key. */
const struct look_parameter *look_find_parameter(const struct look *look, const char *key);
