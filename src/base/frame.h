/* One picture from a source, on its way to the GPU. */
#pragma once

#include <stdint.h>

#include "base/colour.h"
#include "base/geometry.h"

enum frame_format {
    FRAME_YUV420, /* three planes; chroma is half the size each way, rounded up */
    FRAME_YUV422, /* three planes; chroma is half the width, as most MJPEG decodes */
    FRAME_YUV444,
    FRAME_NV12,
    FRAME_YUYV,
    FRAME_DEMO, /* no planes: the GPU draws the demo scene for this frame's time */
};

struct frame_plane {
    const uint8_t *data; /* the first row, mapped; always set, for where import is refused */
    int stride;
    int dmabuf_fd; /* read only if the frame has a pool */
    uint32_t offset;
};

struct frame {
    enum frame_format format;
    struct size size;
    struct colour_space colour;
    struct frame_plane planes[3];
    int64_t time_ns;
    uint64_t serial; /* a live source counts its frames from 1, taken or not */
    bool from_camera;

    /* Non-zero for dma-bufs, and new each time a source allocates its buffers. While it stays
     * the same, so does the memory that `buffer` names, and an import of it can be kept. */
    uint32_t pool;
    int buffer;
};
