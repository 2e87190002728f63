#include "render/ingest_layout.h"

#include <drm_fourcc.h>

struct plane_format {
    int texel_bytes;
    int across, down; /* pixels to a texel */
};

static const struct {
    int plane_count;
    struct plane_format planes[3];
} formats[] = {
    [FRAME_YUV420] = {3, {{1, 1, 1}, {1, 2, 2}, {1, 2, 2}}},
    [FRAME_YUV422] = {3, {{1, 1, 1}, {1, 2, 1}, {1, 2, 1}}},
    [FRAME_YUV444] = {3, {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}},
    [FRAME_NV12] = {2, {{1, 1, 1}, {2, 2, 2}}},
    [FRAME_YUYV] = {1, {{4, 2, 1}}},
};

static const struct {
    GLenum gl;
    uint32_t drm;
} texels[] = {
    [1] = {GL_LUMINANCE, DRM_FORMAT_R8},
    [2] = {GL_LUMINANCE_ALPHA, DRM_FORMAT_GR88},
    [4] = {GL_RGBA, DRM_FORMAT_ABGR8888},
};

static struct size in_texels(struct size size, struct plane_format plane)
{
    return (struct size){(size.width + plane.across - 1) / plane.across,
                         (size.height + plane.down - 1) / plane.down};
}

struct frame_layout frame_layout(enum frame_format format, struct size size)
{
    struct frame_layout layout = {.plane_count = formats[format].plane_count};
    struct plane_format coarsest = formats[format].planes[layout.plane_count - 1];
    struct size samples = in_texels(size, coarsest);
    layout.padded = (struct size){samples.width * coarsest.across, samples.height * coarsest.down};

    for (int i = 0; i < layout.plane_count; i++) {
        struct plane_format plane = formats[format].planes[i];
        layout.planes[i] = (struct plane_layout){
            .size = in_texels(size, plane),
            .texture_size = in_texels(layout.padded, plane),
            .texel_bytes = plane.texel_bytes,
            .gl_format = texels[plane.texel_bytes].gl,
            .drm_format = texels[plane.texel_bytes].drm,
        };
    }
    return layout;
}
