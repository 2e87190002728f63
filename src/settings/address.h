/* Names one value of a config, and finds it there. */
#pragma once

#include "settings/config.h"

enum { ADDRESS_CAPACITY = 128 };

/* `[gesture bloom] motion.gain` is {"gesture", "bloom", "motion.gain"}. */
struct address {
    char section[ADDRESS_CAPACITY], name[ADDRESS_CAPACITY], key[ADDRESS_CAPACITY];
};

/* From a line of an INI, and from a name as --set spells it. */
struct address address_of_line(const char *section, const char *key);
struct address address_of_name(const char *dotted);

bool section_is_named(const char *section);

/* Whether the option can be set in a section of this kind, and its key there. */
bool option_key_in(const struct option_spec *option, const char *section,
                   char key[ADDRESS_CAPACITY]);

struct slot {
    const struct option_spec *option; /* NULL if the config has no such value */
    void *values;                     /* what the option's offset counts from */
    struct gesture *gesture;          /* if it is a gesture's */
};

struct slot config_slot(const struct config *config, const struct address *address);
