#include "media/planes.h"

void planes_split(const uint8_t *restrict pixels, struct size size, uint8_t *restrict planes)
{
    struct size chroma = size_divided(size, 2);
    size_t count = (size_t)size.width * size.height;
    uint8_t *blue = planes + count, *red = blue + (size_t)chroma.width * chroma.height;
    for (size_t i = 0; i < count; i++)
        planes[i] = pixels[4 * i];

    for (int y = 0; y < size.height; y += 2) {
        const uint8_t *top = pixels + (size_t)4 * y * size.width;
        const uint8_t *bottom = top + (y + 1 < size.height ? (size_t)4 * size.width : 0);
        for (int x = 0; x < size.width / 2; x++, top += 8, bottom += 8) {
            *blue++ = (uint8_t)((top[1] + top[5] + bottom[1] + bottom[5] + 2) / 4);
            *red++ = (uint8_t)((top[2] + top[6] + bottom[2] + bottom[6] + 2) / 4);
        }
        if (size.width % 2) {
            *blue++ = (uint8_t)((top[1] + bottom[1] + 1) / 2);
            *red++ = (uint8_t)((top[2] + bottom[2] + 1) / 2);
        }
    }
}
