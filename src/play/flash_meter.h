/* Watches small copies of the picture for flashing, by WCAG 2.3.1's general and red flash rules,
 * and says how fast the picture may then change. docs/safety.md gives the reasoning. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { FLASH_PROBE_WIDTH = 96, FLASH_PROBE_HEIGHT = 54 };

struct flash_meter;

struct flash_meter *flash_meter_create(void);
void flash_meter_destroy(struct flash_meter *meter);
void flash_meter_reset(struct flash_meter *meter);

/* Takes one frame as it would be with no limit: packed sRGB RGBA of the probe's size. */
void flash_meter_see(struct flash_meter *meter, const uint8_t *rgba, int64_t time_ns);

/* Whether to limit the frame at this time, and if so, how many of a channel's 255 levels it may
 * move in a second. */
bool flash_meter_limits(const struct flash_meter *meter, int64_t time_ns, float *levels_per_s);
