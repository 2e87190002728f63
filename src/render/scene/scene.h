/* Pictures that need no camera. Each is a function of its size and the time alone. */
#pragma once

#include "render/kit.h"

enum scene_kind {
    SCENE_DEMO,     /* lit, tumbling cubes in orbit, with cuts between views; alpha is depth */
    SCENE_TUNNEL,   /* the standby picture: a tunnel of amber glyphs */
    SCENE_TESTCARD, /* for aligning a projector */
    SCENE_BLACK,
};

struct scene;

struct scene *scene_create(const struct kit *kit, struct error *error);
void scene_destroy(struct scene *scene);

/* The picture lasts until the next call. Memory is taken at first use. The time is unbounded. */
bool scene_draw(struct scene *scene, enum scene_kind kind, struct size size, int64_t time_ns,
                struct picture *picture, struct error *error);

/* Frees the picture, once a camera has taken over. */
void scene_forget(struct scene *scene);
