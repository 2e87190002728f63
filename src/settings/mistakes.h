/* Explains an address that names nothing, and guesses what was meant. Private to settings. */
#pragma once

#include "settings/address.h"

/* Both are false if that part is wrong. They then say why, and mend the address if they can. */
bool check_section(const struct config *config, struct address *address, struct error *error);
bool check_key(const struct config *config, struct address *address, struct error *error);
