/* Changes one value in an INI's text, and leaves every other byte as it was. */
#pragma once

#include "settings/address.h"

/* The value that the text gives, which is the last if there are several. False if it gives none. */
bool ini_get(const char *text, const struct address *address, char value[TEXT_CAPACITY]);

/* The new text, to free(). A new key goes at the end of its section, and a new section at the end.
 */
char *ini_set(const char *text, const struct address *address, const char *value);
