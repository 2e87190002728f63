/* Answers the engine's requests for pictures from files, with ffmpeg as a child process. */
#pragma once

#include "render/engine.h"

struct slides;

struct slides *slides_create(uint64_t seed);
void slides_destroy(struct slides *slides);

/* The same for the slides' life. Readable when slides_serve() has something to do. */
int slides_fd(const struct slides *slides);

/* Starts on what the engine wants and hands over what has finished. Never blocks. Call it after
 * each step, and when the fd is readable. */
void slides_serve(struct slides *slides, struct engine *engine);

/* The same, but waits until the engine wants nothing more, so that a render repeats exactly. */
void slides_serve_all(struct slides *slides, struct engine *engine);

/* Why a folder or picture that the config names cannot be used at present, or NULL. */
const char *slides_fault(const struct slides *slides, const struct config *config);
