/* Finding and reading the text files that the artist writes. */
#pragma once

#include "base/error.h"

/* Where the INI is looked for when no file is named, best first. Ends with NULL. */
extern const char *const config_file_places[];

/* `named` if it is not NULL, else the first of the places that exists, else NULL. */
const char *config_file_find(const char *named);

/* The whole of a regular UTF-8 file of at most CONFIG_MAX_BYTES, to free(). Never blocks on a
 * FIFO. NULL on failure, with the path and the cause in the error. */
char *text_file_read(const char *path, struct error *error);
