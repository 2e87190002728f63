/* The flash limit. It passes pictures through untouched until they would flash too often, and
 * then lets each pixel change only slowly. */
#pragma once

#include "play/flash_meter.h"
#include "render/kit.h"

/* Zeroed, it owns nothing. */
struct calm {
    const struct kit *kit;
    struct flash_meter *meter;
    struct picture_program slew;
    struct gl_target probe, shown[2];
    bool probed, active;
    int64_t last_ns;
    float allowance; /* levels that may be moved, saved up until they make a whole one */
};

bool calm_init(struct calm *calm, const struct kit *kit, struct error *error);
void calm_finish(struct calm *calm);

/* Takes its memory now, so that a flash never finds it without any. */
bool calm_resize(struct calm *calm, struct size size, struct error *error);

/* Reads the last frame's probe. Call before the frame's first draw, so that it waits for none. */
void calm_look_back(struct calm *calm);

struct picture calm_apply(struct calm *calm, const struct picture *picture, int64_t time_ns);

/* Wipes its pictures. It still knows whether the room is flashing. */
void calm_forget(struct calm *calm);
