/* Splits INI text into sections, keys and values as people really type them. inih reads the
 * sections and keys; this deals with case, quotes, comments and long lines, and counts lines. */
#pragma once

#include <stdbool.h>

#include "settings/settings.h"

enum ini_line_kind { INI_SECTION, INI_VALUE };

/* The strings last for the call. `section` and `key` are in lower case, with single spaces. */
struct ini_line {
    enum ini_line_kind kind;
    int number;          /* from 1 */
    const char *section; /* such as "gesture bloom"; empty before the first */
    const char *key;     /* of a broken line, its first word */
    const char *value;   /* unquoted, with no comment */
    const char *broken;  /* what is wrong with the line, or NULL */
    /* Places in the text: the value with any quotes, and the line's end, before its line break. */
    int value_start, value_end, end;
};

void ini_read(const char *text, void (*on_line)(const struct ini_line *line, void *user),
              void *user);

enum { QUOTED_CAPACITY = TEXT_CAPACITY + 8 };

/* A value as it must be typed to be read back whole. */
void ini_quote(const char *value, char typed[QUOTED_CAPACITY]);
