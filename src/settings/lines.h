/* Splits INI text into sections, keys and values as people really type them. inih does the
 * splitting; this deals with case, quotes, comments and long lines, and numbers the lines. */
#pragma once

#include <stdbool.h>

enum ini_line_kind { INI_SECTION, INI_VALUE, INI_BROKEN };

/* The strings last for the call. `section` and `key` are in lower case, with single spaces. */
struct ini_line {
    enum ini_line_kind kind;
    int number;          /* from 1 */
    const char *section; /* such as "gesture bloom"; empty before the first */
    const char *key;     /* of a broken line, its first word; NULL for a broken section line */
    const char *value;   /* unquoted, with no comment; of a broken line, what is wrong with it */
    /* Of an INI_VALUE: the bytes of the text that spell the value, with any quotes. */
    int value_start, value_end;
};

void ini_read(const char *text, void (*on_line)(const struct ini_line *line, void *user),
              void *user);

/* Whether a value must be put in double quotes to be read back whole. */
bool ini_needs_quotes(const char *value);
