#include "base/flow.h"

#include <math.h>

#include "base/util.h"

static const float moving_px = 0.5f;

/* The cells that a span touches: always at least one. */
static void cell_span(float start, float length, int cells, int *first, int *end)
{
    *first = CLAMP((int)(start * (float)cells), 0, cells - 1);
    *end = CLAMP((int)ceilf((start + length) * (float)cells), *first + 1, cells);
}

float flow_moving_share(const struct flow *flow, struct region region)
{
    int left, right, top, bottom, moving = 0;
    cell_span(region.x, region.width, flow->cells.width, &left, &right);
    cell_span(region.y, region.height, flow->cells.height, &top, &bottom);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            struct flow_vector v = flow->vectors[y * flow->cells.width + x];
            moving += v.x * v.x + v.y * v.y > moving_px * moving_px;
        }
    return (float)moving / (float)((right - left) * (bottom - top));
}
