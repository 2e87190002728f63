/* Pictures that need no camera. Each is a function of its size and the time alone. */
#pragma once

#include "render/picture.h"

enum scene_kind {
    SCENE_DEMO,     /* lit, tumbling cubes in orbit, with cuts between views */
    SCENE_TUNNEL,   /* the standby picture: a tunnel of amber glyphs */
    SCENE_TESTCARD, /* for aligning a projector */
    SCENE_BLACK,
};

struct scene;

struct scene *scene_create(struct error *error);
void scene_destroy(struct scene *scene);

/* The picture lasts until the next call. Memory is taken at first use. The time is unbounded. */
bool scene_draw(struct scene *scene, enum scene_kind kind, struct size size, int64_t time_ns,
                struct picture *picture, struct error *error);

/* Distance from the eye in the SCENE_DEMO last drawn, as the `focus` look reads it. */
const struct gl_target *scene_depth(struct scene *scene);

/* Frees the pictures, once a camera has taken over. */
void scene_forget(struct scene *scene);
