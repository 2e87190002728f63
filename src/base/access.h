/* Explains a device that may not be opened. */
#pragma once

#include "base/error.h"

/* Says why open() has just failed. If it was refused, names the group to join. Always false. */
bool access_explain(const char *path, struct error *error);

/* Whether every device that matches a glob may be read and written. */
bool access_check(const char *pattern, struct error *error);
