/* Decodes a webcam's JPEG frames to planes, leaving the colour conversion to the GPU. */
#pragma once

#include "source/producer.h"

/* Zeroed, it owns nothing. */
struct mjpeg {
    void *decoder;
    uint8_t *slots[SOURCE_MAX_SLOTS];
};

/* Changes a frame whose first plane is `length` bytes of JPEG into the decoded one. False if it is
 * damaged, or not of the frame's size. */
bool mjpeg_decode(struct mjpeg *mjpeg, struct frame *frame, size_t length);
void mjpeg_finish(struct mjpeg *mjpeg);
