/* Files built into the program: shaders, the built-in gestures and the tuning page. */
#pragma once

#include <stddef.h>

struct asset {
    const char *name; /* its path in the source tree, such as "shaders/quad.vert" */
    const char *text; /* with a NUL after the last byte */
    size_t length;
};

/* Ends with a NULL name. */
extern const struct asset assets[];

/* NULL if there is none of that name. */
const struct asset *asset_find(const char *name);
