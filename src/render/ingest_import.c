#include "render/ingest_import.h"

#include <GLES2/gl2ext.h>
#include <drm_fourcc.h>

#include "render/gl/context.h"
#include "render/gl/target.h"

static void buffer_finish(struct imported_buffer *buffer)
{
    glDeleteTextures(ARRAY_LEN(buffer->textures), buffer->textures);
    for (size_t i = 0; i < ARRAY_LEN(buffer->images); i++)
        if (buffer->images[i])
            eglDestroyImage(eglGetCurrentDisplay(), buffer->images[i]);
    *buffer = (struct imported_buffer){};
}

static EGLImage image_create(const struct frame_plane *plane, const struct plane_layout *layout)
{
    /* Unless told that a buffer is linear, a Pi 4 or 5 with no screen takes it to be tiled. */
    bool modifiers = gl_has_extension("EGL_EXT_image_dma_buf_import_modifiers");
    /* clang-format off */
    const EGLAttrib attributes[] = {
        EGL_WIDTH, layout->size.width,
        EGL_HEIGHT, layout->size.height,
        EGL_LINUX_DRM_FOURCC_EXT, (EGLAttrib)layout->drm_format,
        EGL_DMA_BUF_PLANE0_FD_EXT, plane->dmabuf_fd,
        EGL_DMA_BUF_PLANE0_OFFSET_EXT, (EGLAttrib)plane->offset,
        EGL_DMA_BUF_PLANE0_PITCH_EXT, plane->stride,
        modifiers ? EGL_DMA_BUF_PLANE0_MODIFIER_LO_EXT : EGL_NONE, DRM_FORMAT_MOD_LINEAR,
        EGL_DMA_BUF_PLANE0_MODIFIER_HI_EXT, 0,
        EGL_NONE,
    };
    /* clang-format on */
    return eglCreateImage(eglGetCurrentDisplay(), EGL_NO_CONTEXT, EGL_LINUX_DMA_BUF_EXT, NULL,
                          attributes);
}

/* Each plane is an image of its own, so that imports and uploads share one set of shaders. */
static bool buffer_init(struct imported_buffer *buffer, const struct frame *frame,
                        struct error *error)
{
    struct frame_layout layout = frame_layout(frame->format, frame->size);
    if (!size_equal(layout.padded, frame->size))
        return error_set(error, "its size is odd");
    if (!gl_has_extension("EGL_EXT_image_dma_buf_import"))
        return error_set(error, "EGL_EXT_image_dma_buf_import is missing");
    PFNGLEGLIMAGETARGETTEXTURE2DOESPROC attach_image =
        (PFNGLEGLIMAGETARGETTEXTURE2DOESPROC)eglGetProcAddress("glEGLImageTargetTexture2DOES");

    while (glGetError() != GL_NO_ERROR) {
    }
    for (int i = 0; i < layout.plane_count; i++) {
        buffer->images[i] = image_create(&frame->planes[i], &layout.planes[i]);
        if (!buffer->images[i])
            return error_set(error, "EGL error 0x%x", eglGetError());
        buffer->textures[i] = gl_texture_create();
        attach_image(GL_TEXTURE_2D, buffer->images[i]);
        GLenum refusal = glGetError();
        if (refusal != GL_NO_ERROR)
            return error_set(error, "GL error 0x%x", refusal);
    }
    return true;
}

const GLuint *imports_find(struct imports *imports, const struct frame *frame, struct error *error)
{
    if (imports->pool != frame->pool) {
        imports_finish(imports);
        imports->pool = frame->pool;
    }
    if (frame->buffer >= IMPORT_MAX_BUFFERS) {
        error_set(error, "there are more than %d buffers", IMPORT_MAX_BUFFERS);
        return NULL;
    }
    struct imported_buffer *buffer = &imports->buffers[frame->buffer];
    if (!buffer->textures[0] && !buffer_init(buffer, frame, error)) {
        buffer_finish(buffer);
        return NULL;
    }
    return buffer->textures;
}

void imports_finish(struct imports *imports)
{
    if (!imports->pool)
        return;
    for (int i = 0; i < IMPORT_MAX_BUFFERS; i++)
        buffer_finish(&imports->buffers[i]);
    imports->pool = 0;
}
