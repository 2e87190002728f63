/* Makes every decision about a block, once: its vector, and whether it is skipped, lost or healed.
 * lib/blocks.glsl reads the result. */
#pragma once

#include "play/envelope.h"
#include "render/kit.h"

/* Zeroed, it owns nothing. */
struct blocks {
    struct gl_program program;
    struct gl_target target; /* may have more cells than the picture needs */
    struct size size;        /* the working size */
    int side;                /* of a block, in working pixels */
    float unit;              /* working pixels in one step of an offset */
    float blockiness;
};

struct block_input {
    const struct settings *settings;
    const struct stroke *stroke;
    const struct gl_target *field, *global;
    GLuint noise;
};

bool blocks_init(struct blocks *blocks, struct error *error);
void blocks_finish(struct blocks *blocks);

/* Makes room for blocks of this size or larger. */
bool blocks_resize(struct blocks *blocks, struct size size, float block_size, struct error *error);

void blocks_decide(struct blocks *blocks, const struct block_input *input);

/* Binds the decisions for the current pass. */
void blocks_bind(const struct blocks *blocks);
