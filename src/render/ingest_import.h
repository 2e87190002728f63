/* Textures that are a camera's own dma-bufs, made once for each buffer. Private to ingest. */
#pragma once

#include <EGL/egl.h>

#include "base/error.h"
#include "render/ingest_layout.h"

enum { IMPORT_MAX_BUFFERS = 16 };

/* Zeroed, it owns nothing. */
struct imports {
    uint32_t pool;
    struct imported_buffer {
        EGLImage images[3];
        GLuint textures[3];
    } buffers[IMPORT_MAX_BUFFERS];
};

/* A texture for each plane, or NULL if the driver refuses. A new pool frees the last one's. */
const GLuint *imports_find(struct imports *imports, const struct frame *frame, struct error *error);
void imports_finish(struct imports *imports);
