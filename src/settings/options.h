/* The one table of INI keys. Parsing, messages, `check --print`, the manual and the tuning page
 * all walk it. */
#pragma once

#include "base/error.h"
#include "settings/settings.h"

enum option_type {
    OPTION_NUMBER,  /* float */
    OPTION_INTEGER, /* int */
    OPTION_BOOLEAN, /* bool */
    OPTION_CHOICE,  /* int: the word's place in `words` */
    OPTION_SIZE,    /* struct size */
    OPTION_MODE,    /* struct video_mode */
    OPTION_REGION,  /* struct region */
    OPTION_OPENING, /* struct opening */
    OPTION_COLOUR,  /* float[3] */
    OPTION_PIN,     /* int */
    OPTION_KEY,     /* int: an evdev code */
    OPTION_NAME,    /* char[NAME_CAPACITY] */
    OPTION_TEXT,    /* char[TEXT_CAPACITY] */
    OPTION_PATH,    /* char[TEXT_CAPACITY]: one of `words`, or something that may name a file */
};

enum option_flag {
    OPTION_LIVE = 1 << 0,    /* changes no device; a gesture may override it, and `tune` shows it */
    OPTION_PRIMARY = 1 << 1, /* among the few that matter most */
    OPTION_OR_NONE = 1 << 2, /* a number that may be `none`, held as zero */
};

struct option_spec {
    const char *section; /* "mosh"; "gesture", "trigger" or "look" for the named sections */
    const char *key;
    enum option_type type;
    size_t offset;        /* in struct settings, or for a trigger in struct trigger_settings */
    const char *fallback; /* the default, as it would be typed */
    const char *help;
    float min, max;
    const char *unit;         /* or NULL */
    const char *const *words; /* ends with NULL; or NULL */
    unsigned flags;
};

enum { OPTIONS_CAPACITY = 128 };

/* Grouped by section. Ends with a NULL key. */
extern const struct option_spec options[];

/* NULL if there is none. Both are lower case. */
const struct option_spec *option_find(const char *section, const char *key);

/* `values` is the struct that the option's offset counts from, here and below. On failure it is
 * left as it was, and the error says what is allowed. */
bool option_parse(const struct option_spec *option, const char *text, void *values,
                  struct error *error);

/* Text that option_parse() reads back as the same value. */
void option_format(const struct option_spec *option, const void *values, char text[TEXT_CAPACITY]);

void option_copy(const struct option_spec *option, void *values, const void *from_values);
bool option_equal(const struct option_spec *option, const void *values, const void *other_values);

/* What is allowed, such as "a number from 0 to 8" or "0, 90, 180 or 270". */
void option_describe(const struct option_spec *option, char text[TEXT_CAPACITY]);

/* Whether two sets of settings agree in every key of a section. */
bool section_equal(const char *section, const struct settings *a, const struct settings *b);

/* The pieces of option_parse() that command lines and section names need too. */
bool number_parse(const char *text, float *number);
bool name_is_valid(const char *name);
int word_index(const char *const *words, const char *text); /* ignoring case; -1 if absent */
