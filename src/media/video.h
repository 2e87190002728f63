/* What reading and writing video have in common. Frames pass to and from ffmpeg as Y4M. */
#pragma once

#include <stddef.h>

#include "base/frame.h"

struct ratio {
    int over, under;
};

struct video_format {
    struct size size;
    struct ratio rate, pixel_shape;
    struct colour_space colour;
};

/* The bytes of one 4:2:0 frame. */
static inline size_t video_frame_bytes(struct size size)
{
    struct size chroma = size_divided(size, 2);
    return (size_t)size.width * size.height + (size_t)2 * chroma.width * chroma.height;
}

static inline int64_t video_frame_time_ns(struct ratio rate, int64_t index)
{
    return (int64_t)((double)index * rate.under * 1e9 / rate.over + 0.5);
}
