#include "render/mosh/mosh.h"

static bool init_variant(struct picture_program *program, const char *file, int variant, bool kept,
                         struct error *error)
{
    char defines[64];
    text_format(defines, sizeof defines, "%s%s%s%s", variant & MOSH_CODEC ? "#define CODEC\n" : "",
                variant & MOSH_SOFT ? "#define SOFT\n" : "",
                variant & MOSH_RECOVER ? "#define RECOVER\n" : "", kept ? "#define KEPT\n" : "");
    return picture_program_init(program, &SHADER(file, .defines = defines), error);
}

bool mosh_init(struct mosh *mosh, const struct kit *kit, struct error *error)
{
    *mosh = (struct mosh){.kit = kit};
    for (int variant = 0; variant < MOSH_VARIANTS; variant++)
        if (!init_variant(&mosh->step[variant], "mosh/mosh.frag", variant, false, error))
            return false;
    for (int i = 0; i < 4; i++)
        if (!init_variant(&mosh->open[i / 2][i % 2], "mosh/open.frag", i / 2, i % 2, error))
            return false;
    return gl_program_init(&mosh->coarse_program, &SHADER("mosh/coarse.frag"), error) &&
           gl_program_init(&mosh->show_motion, &SHADER("mosh/show_motion.frag"), error);
}

void mosh_finish(struct mosh *mosh)
{
    for (int variant = 0; variant < MOSH_VARIANTS; variant++)
        picture_program_finish(&mosh->step[variant]);
    for (int i = 0; i < 4; i++)
        picture_program_finish(&mosh->open[i / 2][i % 2]);
    gl_program_finish(&mosh->coarse_program);
    gl_program_finish(&mosh->show_motion);
    gl_targets_finish(mosh->history, 2);
    gl_targets_finish(mosh->small, 2);
    gl_target_finish(&mosh->coarse);
    gl_target_finish(&mosh->masses);
    gl_target_finish(&mosh->shown_motion);
}

bool mosh_resize(struct mosh *mosh, struct size size, struct error *error)
{
    mosh->coarse_drawn = false;
    return gl_targets_resize(mosh->history, 2, size, error) &&
           gl_targets_resize(mosh->small, 2, kit_soft_size(size), error) &&
           gl_target_resize(&mosh->masses, size_divided(kit_soft_size(size), 4), error) &&
           gl_target_resize(&mosh->coarse, kit_soft_size(size), error);
}

static void begin_history(struct mosh *mosh, const struct picture_program *program,
                          const struct mosh_input *input, GLint filter)
{
    if (!mosh->codec) {
        struct picture soft = picture_of_target(input->soft_luma, COLOUR_SPACE_SYCC);
        kit_reduce_luma(mosh->kit, &mosh->masses, &soft);
    }
    SWAP(mosh->history[0], mosh->history[1]);
    picture_pass_begin(program, &mosh->history[0], input->live, COLOUR_SPACE_SYCC);
    pass_texture("u_history", mosh->history[1].texture, filter);
    pass_texture("u_soft_luma", mosh->masses.texture, GL_LINEAR);
    mosh->used = true;
}

static void keep_small(struct mosh *mosh, const struct picture *live)
{
    SWAP(mosh->small[0], mosh->small[1]);
    kit_reduce(mosh->kit, &mosh->small[0], live, COLOUR_SPACE_SYCC);
}

/* `kept` leaves the history's colours, and sets only the encoder's memory. */
static void prime(struct mosh *mosh, const struct mosh_input *input, bool kept)
{
    mosh->codec = input->stroke->gesture->settings.mosh.residual == RESIDUAL_CODEC;
    begin_history(mosh, &mosh->open[mosh->codec][kept], input, GL_NEAREST);
    pass_float("u_known", mosh->codec || !kept);
    pass_draw();
    if (mosh->codec)
        keep_small(mosh, input->live);
}

void mosh_open(struct mosh *mosh, const struct mosh_input *input, const struct picture *start)
{
    if (start)
        kit_copy(mosh->kit, &mosh->history[0], start, COLOUR_SPACE_SYCC);
    prime(mosh, input, start != NULL);
}

static void draw_coarse(struct mosh *mosh, const struct mosh_input *input, float quant)
{
    keep_small(mosh, input->live);
    if (input->repeating && mosh->coarse_drawn)
        return;
    mosh->coarse_drawn = true;
    pass_begin(&mosh->coarse_program, &mosh->coarse);
    blocks_bind(input->blocks);
    pass_texture("u_now", mosh->small[0].texture, GL_NEAREST);
    pass_texture("u_before", mosh->small[1].texture, GL_LINEAR);
    /* Averaging has already taken the noise out, and colour spans less than brightness does. */
    pass_vec3("u_quant", 2 * quant, 4 * quant, 4 * quant);
    pass_draw();
}

void mosh_step(struct mosh *mosh, const struct mosh_input *input)
{
    const struct stroke *stroke = input->stroke;
    const struct mosh_settings *settings = &stroke->gesture->settings.mosh;
    if (mosh->codec != (settings->residual == RESIDUAL_CODEC)) {
        prime(mosh, input, true);
        return;
    }
    if (mosh->codec)
        draw_coarse(mosh, input, settings->residual_quant);

    int variant = (mosh->codec ? MOSH_CODEC : 0) |
                  (settings->soften || settings->blockiness < 1 ? MOSH_SOFT : 0) |
                  (stroke->clean > 0 || stroke->healed > 0 ? MOSH_RECOVER : 0);
    begin_history(mosh, &mosh->step[variant], input, settings->soften ? GL_LINEAR : GL_NEAREST);
    blocks_bind(input->blocks);
    pass_texture("u_coarse", mosh->coarse.texture, GL_LINEAR);

    float gain = settings->residual_gain * stroke->strength;
    float colour = gain * settings->residual_colour;
    bool repeating = mosh->codec && input->repeating;
    pass_float("u_quant", settings->residual_quant);
    pass_float("u_step", 1 / settings->residual_quant);
    pass_float("u_gain", repeating ? 0 : gain / settings->residual_quant);
    pass_vec3("u_coarse_gain", repeating ? gain : 0, colour, colour);
    pass_float("u_clean", stroke->clean);
    pass_draw();
}

struct picture mosh_picture(const struct mosh *mosh)
{
    return picture_of_target(mosh->history, COLOUR_SPACE_SYCC);
}

void mosh_forget(struct mosh *mosh)
{
    if (!mosh->used)
        return;
    for (int i = 0; i < 2; i++) {
        gl_target_clear(&mosh->history[i]);
        gl_target_clear(&mosh->small[i]);
    }
    gl_target_clear(&mosh->coarse);
    gl_target_clear(&mosh->masses);
    mosh->used = mosh->coarse_drawn = false;
}

bool mosh_show_motion(struct mosh *mosh, const struct blocks *blocks, struct picture *picture,
                      struct error *error)
{
    if (!gl_target_resize(&mosh->shown_motion, blocks->size, error))
        return false;
    pass_begin(&mosh->show_motion, &mosh->shown_motion);
    blocks_bind(blocks);
    pass_float("u_full_speed", 16 * size_scale(blocks->size) / blocks->unit);
    pass_float("u_line", blocks->side >= 6 ? 1.0f / (float)blocks->side : 0);
    pass_draw();
    *picture = picture_of_target(&mosh->shown_motion, COLOUR_SPACE_RGB);
    return true;
}
