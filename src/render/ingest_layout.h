/* How each frame format lies in memory, in the terms that GL and DRM use. Private to ingest. */
#pragma once

#include <GLES2/gl2.h>

#include "base/frame.h"

struct plane_layout {
    struct size size;         /* texels that the frame holds */
    struct size texture_size; /* a texel more, where that lines luma up with rounded-up chroma */
    int texel_bytes;
    GLenum gl_format;
    uint32_t drm_format;
};

struct frame_layout {
    int plane_count;
    struct plane_layout planes[3];
    struct size padded; /* the frame's size, rounded up to whole chroma samples */
};

struct frame_layout frame_layout(enum frame_format format, struct size size);
