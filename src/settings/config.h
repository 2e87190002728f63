/* The settings in effect: defaults, then the built-in gestures, the INI, and any --set. */
#pragma once

#include <stdio.h>

#include "settings/look.h"
#include "settings/options.h"

enum {
    CONFIG_MAX_BYTES = 1 << 20,
    CONFIG_MAX_GESTURES = 128,
    CONFIG_MAX_TRIGGERS = 128,
    CONFIG_MAX_LOOKS = 64,
    CONFIG_MAX_FAULTS = 100,
    TRIGGER_MAX_LIST = 32,
};

struct gesture {
    char name[NAME_CAPACITY];
    bool built_in;
    struct settings settings; /* the piece's settings while this gesture plays */
    /* By place in options[]: the keys that the gesture or its base sets. */
    bool sets[OPTIONS_CAPACITY];
};

struct trigger {
    char name[NAME_CAPACITY];
    struct trigger_settings settings;
    int gestures[TRIGGER_MAX_LIST], gesture_count; /* places in the config's arrays */
    int looks[TRIGGER_MAX_LIST], look_count;       /* -1 is the look `none` */
};

/* Never changes once made. Paths in it are resolved against the INI's folder. */
struct config {
    struct settings settings;
    struct gesture *gestures; /* the built-in ones first, starting with mosh */
    int gesture_count;
    struct trigger *triggers;
    int trigger_count;
    struct look *looks; /* the built-in ones first, then each file that a key names */
    int look_count;
    char *shader_files[CONFIG_MAX_LOOKS]; /* every one named, whether or not it could be read */
    int shader_file_count;

    /* One line each, such as `moshbox.ini:14: [display] rotate = 45: choose 0, 90, 180 or 270`. */
    char *faults[CONFIG_MAX_FAULTS];
    int fault_count;
};

struct config_input {
    const char *path;        /* names the text in messages; NULL if there is no file */
    const char *text;        /* or NULL */
    const char *const *sets; /* each SECTION.KEY=VALUE, or SECTION.NAME.KEY=VALUE */
    int set_count;
    /* If not NULL, a bad line keeps the value that it has here, rather than its default. */
    const struct config *earlier;
};

/* Always gives a usable config, with what was wrong in `faults`. Reads the looks' files. */
struct config *config_create(const struct config_input *input);
void config_destroy(struct config *config);

/* These give NULL if there is none. A look goes by its name or its path, and `none` is NULL. */
const struct gesture *config_find_gesture(const struct config *config, const char *name);
const struct trigger *config_find_trigger(const struct config *config, const char *name);
const struct look *config_find_look(const struct config *config, const char *name);

/* The same, for a name that a user has typed: the error suggests what was meant. */
const struct gesture *config_need_gesture(const struct config *config, const char *name,
                                          struct error *error);

/* Writes an INI that gives this config again. */
void config_print(const struct config *config, FILE *out);
