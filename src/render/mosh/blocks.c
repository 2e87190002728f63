#include "render/mosh/blocks.h"

#include <math.h>

#include "base/clock.h"
#include "base/random.h"

bool blocks_init(struct blocks *blocks, struct error *error)
{
    *blocks = (struct blocks){};
    return gl_program_init(&blocks->program, &SHADER("mosh/blocks.frag"), error);
}

void blocks_finish(struct blocks *blocks)
{
    gl_program_finish(&blocks->program);
    gl_target_finish(&blocks->target);
}

/* Whole pixels, so that every block is the same size. */
static int side_of(struct size size, float block_size)
{
    return MAX(1, (int)lroundf(block_size * size_scale(size)));
}

bool blocks_resize(struct blocks *blocks, struct size size, float block_size, struct error *error)
{
    blocks->size = size;
    return gl_target_resize(&blocks->target, size_divided(size, side_of(size, block_size)), error);
}

static void pass_salt(const char *name, uint64_t seed)
{
    struct random random = {seed};
    uint32_t bits = random_next(&random);
    pass_vec2(name, (float)(bits & 127), (float)(bits >> 8 & 127));
}

static void pass_treatment(const struct settings *settings, const struct stroke *stroke)
{
    const struct gesture_settings *g = &settings->gesture;
    const struct motion_settings *motion = &settings->motion;
    pass_float("u_parallax", motion->source == MOTION_GLOBAL ? 0 : motion->parallax);
    pass_vec2("u_gain", motion->gain * g->gain_x, motion->gain * g->gain_y);
    pass_vec2("u_offset", g->offset_x, g->offset_y);
    pass_vec4("u_push", g->radial, g->rotation, g->shear, g->jitter);
    pass_float("u_everywhere", g->reach == REACH_EVERYWHERE);
    pass_float("u_strength", stroke->strength);
}

static void pass_losses(const struct lost_settings *lost, const struct stroke *stroke)
{
    int64_t lost_ns = stroke->age_ns - ms_to_ns(lost->delay_ms), life_ns = ms_to_ns(lost->life_ms);
    pass_float("u_lost_density", lost_ns < 0 || !stroke->gesture ? 0 : lost->density);
    pass_float("u_lost_layers", (float)lost->layers);
    pass_float("u_lost_clock", (float)(MAX(lost_ns, 0) % (128 * life_ns)) / (float)life_ns);
    pass_vec2("u_lost_cells", 7 / lost->scale, 5 / lost->scale);
    pass_vec2("u_lost_stretch", lost->aspect, 1 / lost->aspect);
    pass_float("u_lost_variance", lost->variance);
}

void blocks_decide(struct blocks *blocks, const struct block_input *input)
{
    const struct mosh_settings *mosh = &input->settings->mosh;
    const struct stroke *stroke = input->stroke;
    float scale = size_scale(blocks->size);
    blocks->side = side_of(blocks->size, mosh->block_size);
    blocks->unit = ceilf(scale / 1.5f) - (mosh->soften ? 0.5f : 0);
    blocks->blockiness = mosh->blockiness;

    pass_begin(&blocks->program, &blocks->target);
    pass_texture("u_field", input->field->texture, GL_NEAREST);
    pass_texture("u_global", input->global->texture, GL_NEAREST);
    pass_texture("u_noise", input->noise, GL_NEAREST);
    pass_texel("u_cell", input->field->size);
    float width = (float)blocks->size.width, height = (float)blocks->size.height;
    pass_vec2("u_block", (float)blocks->side / width, (float)blocks->side / height);
    pass_vec2("u_extent", width / scale / 360, height / scale / 360);

    uint64_t seed = (uint64_t)mosh->seed << 40 ^ (uint64_t)stroke->press << 20;
    pass_salt("u_press_salt", seed);
    pass_salt("u_frame_salt", ~(seed + stroke->frame));
    pass_salt("u_last_frame_salt", ~(seed + stroke->frame - 1));
    pass_treatment(input->settings, stroke);
    pass_losses(&input->settings->lost, stroke);
    pass_float("u_blockiness", mosh->blockiness);
    pass_float("u_precision", (float)(1 << mosh->precision));
    pass_float("u_skip", mosh->skip_threshold);
    pass_float("u_mismatch", mosh->mismatch * mosh->blockiness);
    pass_float("u_spread", mosh->residual == RESIDUAL_CODEC);
    pass_float("u_healed", stroke->healed);
    pass_float("u_steps", scale / blocks->unit);
    /* Multiples of the golden ratio cover 0 to 1 evenly over any run of frames. */
    pass_float("u_dither", 0.001f + 0.998f * (float)(stroke->frame * 0x9e3779b9U) * 0x1p-32f);
    pass_draw();
}

void blocks_bind(const struct blocks *blocks)
{
    struct size cells = blocks->target.size;
    float width = (float)blocks->size.width, height = (float)blocks->size.height;
    float across = width / (float)blocks->side, down = height / (float)blocks->side;
    pass_texture("u_blocks", blocks->target.texture,
                 blocks->blockiness < 1 ? GL_LINEAR : GL_NEAREST);
    pass_vec2("u_block_count", across, down);
    pass_vec2("u_block_span", across / (float)cells.width, down / (float)cells.height);
    pass_texel("u_block_texel", cells);
    pass_vec2("u_block_step", blocks->unit / width, blocks->unit / height);
    pass_vec4("u_block_shift", -255 * blocks->unit / width, -255 * blocks->unit / height,
              128 * blocks->unit / width, 128 * blocks->unit / height);
    pass_float("u_blockiness", blocks->blockiness);
}
