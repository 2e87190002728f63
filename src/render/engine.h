/* The piece, as a pure function of settings, frames, trigger events and a seed. It reads no clock
 * and opens no device or file, so `run` and `render` show the same thing.
 *
 * An engine lives as long as the current GL context. The player outlives it. */
#pragma once

#include "base/frame.h"
#include "play/player.h"
#include "render/present.h"
#include "render/shelf.h"

struct engine;

/* Both are borrowed: the player for life, the config until the next engine_configure() returns. */
struct engine *engine_create(const struct config *config, struct player *player,
                             struct error *error);
void engine_destroy(struct engine *engine);

/* Call after player_configure(). What is playing plays on. */
void engine_configure(struct engine *engine, const struct config *config);

/* Sets the working size, before the first step and whenever it changes. Frames are cropped to its
 * shape. It restarts a gesture in play. After a failure, only a smaller size may follow. */
bool engine_resize(struct engine *engine, struct size size, struct error *error);

/* Gets ready for a gesture that no trigger plays: starts keeping its past, room or pictures. */
void engine_prepare(struct engine *engine, const struct gesture *gesture);

/* Takes one step of the piece, without waiting for the GPU. A NULL frame means that there is no
 * camera: the standby picture is used, and every camera picture is dropped.
 *
 * The GPU must have finished the step before, and its engine_present(): this one reads a few
 * bytes that that one drew. The frame stays on loan until the GPU has finished this one's. */
bool engine_step(struct engine *engine, const struct frame *frame, int64_t time_ns,
                 struct error *error);

/* Drops every camera picture, for when steps stop: at closing time, or with no display. */
void engine_forget(struct engine *engine);

/* Draws the latest step, any number of times while its frame is on loan. */
void engine_present(struct engine *engine, const struct presentation *presentation);

/* Measures motion in every step, even when nothing needs it, for engine_read_flow(). */
void engine_always_measure(struct engine *engine);

/* The latest step's field, before gain and damage. Waits for the GPU. Lasts until the next step. */
struct flow engine_read_flow(struct engine *engine);

/* The request that is waiting, if any. It is asked again until it is answered or overtaken. */
bool engine_wants_picture(struct engine *engine, struct picture_request *request);

/* Answers with packed RGBA of the size asked for, or with NULL if there is none to be had. A stale
 * id is ignored. After NULL the engine does without, and asks again some seconds later. */
void engine_give_picture(struct engine *engine, uint64_t id, const uint8_t *rgba);

/* Steers `view = looks`, as looks_browse() says. */
bool engine_browse(struct engine *engine, const char *word, struct error *error);

struct engine_status {
    const char *gesture; /* held or recovering, or NULL; lasts until the next step or configure */
    const char *look;    /* likewise; "none" for the plain camera */
    bool imported;       /* the last frame reached the GPU with no copy */
    bool calming;        /* the flash limit is acting */
};

struct engine_status engine_status(const struct engine *engine);

/* What is wrong with the artist's shaders, a line each; known once engine_configure() returns. */
int engine_fault_count(const struct engine *engine);
const char *engine_fault(const struct engine *engine, int index);
