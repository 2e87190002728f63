/* Follows the INI and the artist's shaders as they are edited, and makes configs from them. */
#pragma once

#include "settings/config.h"

struct retune;

/* `named` and `sets` are borrowed. NULL if a file that was named cannot be read. */
struct retune *retune_create(const char *named, const char *const *sets, int set_count,
                             struct error *error);
void retune_destroy(struct retune *retune);

/* Call a few times a second. True once a change has been saved in full. With `now`, any change that
 * is not plainly half-saved counts at once. */
bool retune_poll(struct retune *retune, const struct config *config, bool now);

/* A config from the latest good text. `overrides` are further --set words; `earlier` may be NULL.
 */
struct config *retune_build(const struct retune *retune, const char *const *overrides,
                            int override_count, const struct config *earlier);

/* The INI's absolute path, or NULL if there is none. */
const char *retune_path(const struct retune *retune);

/* Why the file is not being followed at present, or NULL. */
const char *retune_fault(const struct retune *retune);
