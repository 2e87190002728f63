/* A motion field in main memory. */
#pragma once

#include "base/geometry.h"

struct flow_vector {
    float x, y;
};

/* How far each cell's content moved since the frame before: pixels of a 720-line picture, x to
 * the right and y down. The cells cover the picture evenly, row by row from the top left. */
struct flow {
    struct size cells;
    const struct flow_vector *vectors;
};

/* The share of the cells in `region` that move, from 0 to 1. */
float flow_moving_share(const struct flow *flow, struct region region);
