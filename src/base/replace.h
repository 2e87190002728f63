/* Writes a file so that a failure or a power cut leaves the old one or the new, never a part. */
#pragma once

#include <limits.h>

#include "base/error.h"

/* Zeroed, it owns nothing. */
struct replacement {
    char path[PATH_MAX];
    char draft[PATH_MAX]; /* where to write: beside the file, with the same extension */
    bool owner_lost;      /* the draft could not be given the old file's owner */
    bool direct;          /* it is a pipe or a device, which is its own draft */
};

/* Makes an empty draft with the old file's permissions and, where allowed, its owner. */
bool replacement_begin(struct replacement *replacement, const char *path, struct error *error);
bool replacement_commit(struct replacement *replacement, struct error *error);

/* Does nothing after a commit. */
void replacement_abandon(struct replacement *replacement);

/* The part of a file's name from its last dot, or "". */
const char *path_extension(const char *path);
