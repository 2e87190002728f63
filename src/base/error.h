/* Why something failed, in words for the user. The caller decides whether to log it, because a
 * device that is retried every second must not say the same thing every second. */
#pragma once

#include "base/util.h"

struct error {
    char text[512];
};

/* Always false, so that a function can `return error_set(...)`. The format may use %m. */
bool error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2);
