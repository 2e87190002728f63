/* Sizes and rectangles. The origin is always the top left. */
#pragma once

#include <stdbool.h>

struct size {
    int width, height;
};

struct rect {
    int x, y, width, height;
};

/* A part of a picture, in shares of its width and height. */
struct region {
    float x, y, width, height;
};

#define REGION_WHOLE ((struct region){0, 0, 1, 1})

bool size_equal(struct size a, struct size b);

/* The size after a turn by a multiple of 90 degrees. */
struct size size_rotated(struct size size, int degrees);

/* The largest centred rectangle of `shape`'s proportions that lies inside `frame`. */
struct rect size_contain(struct size shape, struct size frame);

/* The size of this shape whose shorter side is `lines`. The longer is at most four times that. */
struct size size_with_lines(struct size shape, int lines);

/* How many steps of `side` it takes to cover each axis. */
struct size size_divided(struct size size, int side);

/* Pixels of this size for one pixel of a 720-line picture, the unit of every length in the INI.
 * The shorter side counts, so that a portrait screen looks like a landscape one turned. */
float size_scale(struct size size);
