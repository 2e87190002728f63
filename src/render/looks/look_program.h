/* A look's text made into programs, and what it asks to be given. */
#pragma once

#include "render/picture.h"
#include "settings/look.h"

/* Zeroed, it owns nothing. */
struct look_program {
    struct picture_program program;
    char *text;
    bool wants_camera, wants_last, wants_motion, wants_focus;
    /* For iSoft: the parameter that gives its radius, times a factor; or empty. */
    char soft_key[NAME_CAPACITY];
    float soft_factor;
};

/* The error names the artist's own file and line. */
bool look_program_init(struct look_program *program, const struct look *look, struct error *error);
void look_program_finish(struct look_program *program);
