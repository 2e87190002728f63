/* Draws looks: the built-in ones and the artist's own shaders. */
#pragma once

#include "render/looks/look_frame.h"
#include "settings/config.h"

/* Each has its own pictures, so that several looks can be drawn in one frame. */
enum canvas_id { CANVAS_MAIN, CANVAS_START, CANVAS_PAGE, CANVAS_COUNT = CANVAS_PAGE + 3 };

struct looks;

struct looks *looks_create(const struct kit *kit, struct error *error);
void looks_destroy(struct looks *looks);

/* Compiles ahead of time, so that changing look makes no stutter. The config is borrowed until
 * the next call returns. A shader of the artist's that is no good keeps its last good version,
 * and is described, with its file and line, by looks_fault(). */
void looks_configure(struct looks *looks, const struct config *config);
int looks_fault_count(const struct looks *looks);
const char *looks_fault(const struct looks *looks, int index);

bool looks_want_motion(struct looks *looks, const struct look *look);

/* The camera in this look; the camera itself for NULL. A look that cannot be drawn gives the last
 * one that could. The picture lasts until the canvas is next used. Memory is taken at first use. */
bool looks_draw(struct looks *looks, const struct look *look, enum canvas_id canvas,
                const struct look_frame *frame, struct picture *picture, struct error *error);

/* For `view = looks`: the present page, or the look taken full screen. Wants the motion field. */
bool looks_draw_overview(struct looks *looks, const struct look_frame *frame,
                         struct picture *picture, struct error *error);

/* Steers the overview: "next", "previous", "back", "1" to "3" on this page, or a look's name. */
bool looks_browse(struct looks *looks, const char *word, struct error *error);

/* Call once a frame. Frees the pictures of looks that are no longer drawn. */
void looks_tidy(struct looks *looks, int64_t time_ns);

/* Frees every texture that holds a camera picture. */
void looks_forget(struct looks *looks);
