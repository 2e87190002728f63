#include "base/geometry.h"

#include <math.h>

#include "base/util.h"

bool size_equal(struct size a, struct size b)
{
    return a.width == b.width && a.height == b.height;
}

struct size size_rotated(struct size size, int degrees)
{
    return degrees % 180 ? (struct size){size.height, size.width} : size;
}

struct rect size_contain(struct size shape, struct size frame)
{
    double scale = fmin((double)frame.width / shape.width, (double)frame.height / shape.height);
    int width = MAX(1, (int)lround(shape.width * scale));
    int height = MAX(1, (int)lround(shape.height * scale));
    return (struct rect){(frame.width - width) / 2, (frame.height - height) / 2, width, height};
}

struct size size_with_lines(struct size shape, int lines)
{
    double scale = (double)lines / MIN(shape.width, shape.height);
    return (struct size){(int)lround(fmin(shape.width * scale, 4.0 * lines)),
                         (int)lround(fmin(shape.height * scale, 4.0 * lines))};
}

struct size size_divided(struct size size, int side)
{
    return (struct size){(size.width + side - 1) / side, (size.height + side - 1) / side};
}

float size_scale(struct size size)
{
    return (float)MIN(size.width, size.height) / 720;
}
