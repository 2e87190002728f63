/* A source as its own thread sees it. A producer fills numbered slots and posts them. */
#pragma once

#include "source/source.h"

enum { SOURCE_MAX_SLOTS = 8 };

/* Each runs until it is told to stop or it fails. It must then call source_retire() before it frees
 * any memory that it has posted. */
void produce_camera(struct source *source, const struct source_params *params);
void produce_file(struct source *source, const struct source_params *params);
void produce_demo(struct source *source, const struct source_params *params);

void source_describe(struct source *source, const struct error *detail, bool tailored);

/* The slot is frame->buffer. It is busy until the frame is overtaken or released. */
void source_post(struct source *source, const struct frame *frame);
bool source_slot_is_busy(struct source *source, int slot);
int source_free_slot(struct source *source);

/* Sleeps until then. False if the source is to stop. */
bool source_wait_until(struct source *source, int64_t time_ns);

/* Reports the failure, unless the source was told to stop, and waits until all loans have ended. */
void source_retire(struct source *source, const struct error *failure);
