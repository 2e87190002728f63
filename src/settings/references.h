/* Values that name something else: a file, a look or a gesture. Private to settings. */
#pragma once

#include "settings/address.h"

struct references {
    struct config *config;
    const struct config *earlier; /* or NULL */
    const char *ini_path;         /* relative paths start beside it; NULL for the current folder */
};

/* Checks a value that has just been set, makes its paths absolute, and loads its looks. */
bool references_resolve(const struct references *references, struct slot slot, struct error *error);

/* Fills in a trigger's places of gestures and looks, once every line has been applied. */
void references_link(const struct config *config, struct trigger *trigger);

/* Adds a look. `path` is empty for a built-in. */
bool config_add_look(struct config *config, const char *file, const char *path, const char *text,
                     struct error *error);
