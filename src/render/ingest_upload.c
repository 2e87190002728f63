#include "render/ingest_upload.h"

#include <GLES2/gl2ext.h>

#include "render/gl/target.h"

static bool allocate(struct upload *upload, const struct frame *frame,
                     const struct frame_layout *layout, struct error *error)
{
    upload_finish(upload);
    while (glGetError() != GL_NO_ERROR) {
    }
    for (int i = 0; i < layout->plane_count; i++) {
        const struct plane_layout *plane = &layout->planes[i];
        upload->textures[i] = gl_texture_create();
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)plane->gl_format, plane->texture_size.width,
                     plane->texture_size.height, 0, plane->gl_format, GL_UNSIGNED_BYTE, NULL);
    }
    if (glGetError() != GL_NO_ERROR) {
        upload_finish(upload);
        return error_set(error, "the GPU has no memory for a %dx%d frame", frame->size.width,
                         frame->size.height);
    }
    upload->format = frame->format;
    upload->size = frame->size;
    return true;
}

/* Copies `part` of the plane to (x, y) of the bound texture. */
static void copy(const struct frame_plane *plane, const struct plane_layout *layout,
                 struct rect part, int x, int y)
{
    const uint8_t *first =
        plane->data + (ptrdiff_t)part.y * plane->stride + (ptrdiff_t)part.x * layout->texel_bytes;
    /* GL counts a stride in texels, so any other goes a row at a time. */
    int rows = plane->stride % layout->texel_bytes ? 1 : part.height;
    glPixelStorei(GL_UNPACK_ROW_LENGTH_EXT, plane->stride / layout->texel_bytes);
    for (int row = 0; row < part.height; row += rows)
        glTexSubImage2D(GL_TEXTURE_2D, 0, x, y + row, part.width, rows, layout->gl_format,
                        GL_UNSIGNED_BYTE, first + (ptrdiff_t)row * plane->stride);
    glPixelStorei(GL_UNPACK_ROW_LENGTH_EXT, 0);
}

/* The padding of an odd size repeats the edge, because filtering reaches into it. */
static void fill(const struct frame_plane *plane, const struct plane_layout *layout)
{
    int width = layout->size.width, height = layout->size.height;
    bool wider = layout->texture_size.width > width, taller = layout->texture_size.height > height;
    copy(plane, layout, (struct rect){0, 0, width, height}, 0, 0);
    if (wider)
        copy(plane, layout, (struct rect){width - 1, 0, 1, height}, width, 0);
    if (taller)
        copy(plane, layout, (struct rect){0, height - 1, width, 1}, 0, height);
    if (wider && taller)
        copy(plane, layout, (struct rect){width - 1, height - 1, 1, 1}, width, height);
}

bool upload_frame(struct upload *upload, const struct frame *frame, struct error *error)
{
    struct frame_layout layout = frame_layout(frame->format, frame->size);
    bool fits = upload->format == frame->format && size_equal(upload->size, frame->size);
    if (!fits && !allocate(upload, frame, &layout, error))
        return false;
    for (int i = 0; i < layout.plane_count; i++) {
        glBindTexture(GL_TEXTURE_2D, upload->textures[i]);
        fill(&frame->planes[i], &layout.planes[i]);
    }
    return true;
}

void upload_finish(struct upload *upload)
{
    glDeleteTextures(ARRAY_LEN(upload->textures), upload->textures);
    *upload = (struct upload){};
}
