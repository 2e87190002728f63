/* Reads the artist's pictures, with ffmpeg. Both calls block. */
#pragma once

#include "base/error.h"
#include "base/geometry.h"

/* Upright, scaled and cropped to fill `size`, as packed RGBA. */
bool photo_read(const char *path, struct size size, uint8_t *rgba, struct error *error);

/* A place in a folder. Set `seed` and `shuffled`, and leave the rest zero. */
struct album {
    uint64_t seed;
    bool shuffled;
    char last[256];
};

/* The folder's next picture that can be read. Files may come and go between calls. `error` is also
 * set, and otherwise emptied, when a file had to be passed over. */
bool album_read_next(struct album *album, const char *folder, struct size size, uint8_t *rgba,
                     struct error *error);
