/* Writes motion fields as Middlebury .flo files. */
#pragma once

#include "base/error.h"
#include "base/flow.h"

/* Writes FOLDER/000001.flo and so on, in pixels of a picture of this size. */
bool flo_write(const char *folder, int64_t index, struct flow flow, struct size picture,
               struct error *error);
