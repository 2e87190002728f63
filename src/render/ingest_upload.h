/* Textures filled from a frame's mapped memory. Private to ingest. */
#pragma once

#include "base/error.h"
#include "render/ingest_layout.h"

/* Zeroed, it owns nothing. */
struct upload {
    GLuint textures[3];
    enum frame_format format;
    struct size size;
};

/* Allocates only when the format or the size changes. */
bool upload_frame(struct upload *upload, const struct frame *frame, struct error *error);
void upload_finish(struct upload *upload);
