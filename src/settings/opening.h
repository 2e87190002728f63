/* Opening hours: their text, and whether they cover a moment. */
#pragma once

#include <time.h>

#include "settings/settings.h"

/* `opening` starts as all zero. */
bool opening_parse(const char *text, struct opening *opening);
void opening_format(const struct opening *opening, char text[TEXT_CAPACITY]);

bool hours_are_open(const struct hours_settings *hours, const struct tm *local);
