#pragma once

#include "settings/config.h"

/* The config of an INI's text, which must have no fault. */
struct config *config_of(const char *text);
