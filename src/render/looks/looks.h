/* Draws looks: the built-in ones and the artist's own shaders. */
#pragma once

#include "render/picture.h"
#include "settings/config.h"

struct looks;

/* All that a look may see of this frame. */
struct look_frame {
    struct picture camera;         /* plain, and already of the working size's shape */
    struct size size;              /* the working size */
    const struct gl_target *field; /* motion_field(), if looks_want_motion() */
    const struct gl_target *depth; /* scene_depth() when the camera is the demo scene; else NULL */
    int64_t time_ns;               /* unbounded: wrap it before it becomes a float */
    float strength;                /* of the gesture: 0 at rest, 1 while held */
};

struct looks *looks_create(struct error *error);
void looks_destroy(struct looks *looks);

/* Compiles ahead of time, so that changing look makes no stutter. The config is borrowed until
 * the next call returns. A shader of the artist's that is no good keeps its last good version,
 * and is described, with its file and line, by looks_fault(). */
void looks_configure(struct looks *looks, const struct config *config);
int looks_fault_count(const struct looks *looks);
const char *looks_fault(const struct looks *looks, int index);

bool looks_want_motion(const struct looks *looks, const struct look *look);

/* The camera in this look; the camera itself for NULL. A look that cannot be drawn gives the last
 * one that could. The picture lasts until the next call. Memory is taken at first use. */
struct picture looks_draw(struct looks *looks, const struct look *look,
                          const struct look_frame *frame);

/* For `view = looks`: the present page, or the look taken full screen. Wants the motion field. */
struct picture looks_draw_overview(struct looks *looks, const struct look_frame *frame);

/* Steers the overview: "next", "previous", "back", "1" to "3" on this page, or a look's name. */
bool looks_browse(struct looks *looks, const char *word, struct error *error);

/* Frees every texture that holds a camera picture. */
void looks_forget(struct looks *looks);
