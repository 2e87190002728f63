/* From the GPU's pixels to 4:2:0 planes. */
#pragma once

#include "media/video.h"

/* `pixels` are Y, Cb, Cr and a spare byte. `planes` holds video_frame_bytes(). */
void planes_split(const uint8_t *restrict pixels, struct size size, uint8_t *restrict planes);
