#include "source/camera/mjpeg.h"

#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

bool mjpeg_decode(struct mjpeg *mjpeg, struct frame *frame, size_t length)
{
    const uint8_t *jpeg = frame->planes[0].data;
    struct size size;
    int sampling, space;
    if (!mjpeg->decoder)
        mjpeg->decoder = checked(tjInitDecompress());
    if (tjDecompressHeader3(mjpeg->decoder, jpeg, length, &size.width, &size.height, &sampling,
                            &space) != 0 ||
        !size_equal(size, frame->size) ||
        (sampling != TJSAMP_420 && sampling != TJSAMP_422 && sampling != TJSAMP_444))
        return false;

    size_t plane_bytes = (size_t)(size.width + 1) * (size.height + 1);
    uint8_t **slot = &mjpeg->slots[frame->buffer], *planes[3];
    *slot = *slot ? *slot : checked(malloc(3 * plane_bytes));
    for (int i = 0; i < 3; i++) {
        planes[i] = *slot + i * plane_bytes;
        frame->planes[i] = (struct frame_plane){planes[i], tjPlaneWidth(i, size.width, sampling)};
    }
    frame->format = sampling == TJSAMP_420   ? FRAME_YUV420
                    : sampling == TJSAMP_422 ? FRAME_YUV422
                                             : FRAME_YUV444;
    frame->colour = COLOUR_SPACE_SYCC;
    frame->pool = 0;
    if (tjDecompressToYUVPlanes(mjpeg->decoder, jpeg, length, planes, 0, NULL, 0, TJFLAG_FASTDCT) ==
        0)
        return true;
    /* Many webcams pad every frame, and that warning means no harm. */
    return tjGetErrorCode(mjpeg->decoder) == TJERR_WARNING &&
           strstr(tjGetErrorStr2(mjpeg->decoder), "extraneous");
}

void mjpeg_finish(struct mjpeg *mjpeg)
{
    if (mjpeg->decoder)
        tjDestroy(mjpeg->decoder);
    for (int i = 0; i < SOURCE_MAX_SLOTS; i++)
        free(mjpeg->slots[i]);
    *mjpeg = (struct mjpeg){};
}
