/* Puts frames on the GPU: dma-bufs by import, and anything else, or a refusal, by upload. */
#pragma once

#include "base/frame.h"
#include "render/picture.h"

struct ingest;

struct ingest *ingest_create(struct error *error);
void ingest_destroy(struct ingest *ingest);

/* Not for FRAME_DEMO. The picture lasts until the next call. An imported one is the frame's own
 * memory, so the frame must stay on loan until the GPU has run the passes that read it. */
bool ingest_frame(struct ingest *ingest, const struct frame *frame, bool allow_import,
                  struct picture *picture, struct error *error);

/* Whether the last frame was imported. */
bool ingest_imported(const struct ingest *ingest);

/* Frees every import and upload, so that a source that has gone leaves no picture behind. */
void ingest_forget(struct ingest *ingest);
