/* docs/motion.md describes the passes. */
#include "render/motion/motion.h"

#include <stdlib.h>

enum { LEVELS = 3, CELL_TEXELS = 4, SEARCH_ROWS = 9 };

enum program { PACK_FIRST, PACK, SEARCH, SEED, REFINE, WEIGH, SURVEY, GATE, SETTLE, PROGRAMS };

static const struct gl_program_params shaders[PROGRAMS] = {
    [PACK_FIRST] = {"motion/pack.frag", .defines = "#define FIRST\n"},
    [PACK] = {"motion/pack.frag"},
    [SEARCH] = {"motion/search.frag"},
    [SEED] = {"motion/seed.frag"},
    [REFINE] = {"motion/refine.frag"},
    [WEIGH] = {"motion/weigh.frag"},
    [SURVEY] = {"motion/survey.frag"},
    [GATE] = {"motion/gate.frag"},
    [SETTLE] = {"motion/settle.frag"},
};

struct motion {
    struct gl_program programs[PROGRAMS];
    struct targets {
        struct gl_target now[LEVELS], before[LEVELS];
        struct gl_target rows, coarse[2], fine[2], evidence, survey;
        struct gl_target field, last_field;
    } t;
    bool primed;
    float noise_gate;
    uint8_t (*bytes)[4];
    struct flow_vector *vectors;
};

enum { TARGETS = sizeof(struct targets) / sizeof(struct gl_target) };

static struct gl_target *all_targets(struct motion *motion)
{
    return (struct gl_target *)&motion->t;
}

struct motion *motion_create(struct error *error)
{
    struct motion *motion = checked(calloc(1, sizeof *motion));
    for (int i = 0; i < PROGRAMS; i++)
        if (!gl_program_init(&motion->programs[i], &shaders[i], error)) {
            motion_destroy(motion);
            return NULL;
        }
    return motion;
}

void motion_destroy(struct motion *motion)
{
    if (!motion)
        return;
    for (int i = 0; i < PROGRAMS; i++)
        gl_program_finish(&motion->programs[i]);
    gl_targets_finish(all_targets(motion), TARGETS);
    free(motion->bytes);
    free(motion->vectors);
    free(motion);
}

bool motion_resize(struct motion *motion, struct size working_size, struct error *error)
{
    struct targets *t = &motion->t;
    struct size soft = kit_soft_size(working_size), cells = size_divided(soft, CELL_TEXELS);
    struct size coarse = size_divided(cells, 2);
    motion->primed &= size_equal(cells, t->field.size);
    size_t count = (size_t)cells.width * cells.height;
    motion->bytes = checked(reallocarray(motion->bytes, count, sizeof *motion->bytes));
    motion->vectors = checked(reallocarray(motion->vectors, count, sizeof *motion->vectors));

    for (int level = 0; level < LEVELS; level++)
        if (!gl_target_resize(&t->now[level], size_divided(soft, 1 << level), error) ||
            !gl_target_resize(&t->before[level], t->now[level].size, error))
            return false;
    return gl_target_resize(&t->rows, (struct size){coarse.width, coarse.height * SEARCH_ROWS},
                            error) &&
           gl_targets_resize(t->coarse, 2, coarse, error) &&
           gl_targets_resize(t->fine, 2, cells, error) &&
           gl_target_resize(&t->evidence, cells, error) &&
           gl_target_resize(&t->field, cells, error) &&
           gl_target_resize(&t->last_field, cells, error) &&
           gl_target_resize(&t->survey, (struct size){2, 1}, error);
}

void motion_forget(struct motion *motion)
{
    for (int i = 0; i < TARGETS; i++)
        gl_target_clear(&all_targets(motion)[i]);
    motion->primed = false;
}

static void build_pyramid(struct motion *motion, const struct gl_target *source)
{
    struct targets *t = &motion->t;
    for (int level = 0; level < LEVELS; source = &t->now[level++]) {
        SWAP(t->now[level], t->before[level]);
        pass_begin(&motion->programs[level ? PACK : PACK_FIRST], &t->now[level]);
        pass_texture("u_source", source->texture, GL_LINEAR);
        pass_texel("u_texel", t->now[level].size);
        pass_draw();
    }
}

/* Runs one of the passes that compare the two frames. Each takes from these what it needs. */
static void run(const struct motion *motion, enum program program, const struct gl_target *target,
                const struct gl_target *vectors, float reach_x, float reach_y)
{
    const struct targets *t = &motion->t;
    struct size cells = t->field.size;
    bool fine = size_equal(target->size, cells);
    int level = program == SEARCH ? 2 : fine ? 0 : 1;
    float span = fine || program == SURVEY ? 1 : 2;
    pass_begin(&motion->programs[program], target);
    pass_texture("u_now", t->now[level].texture, GL_NEAREST);
    pass_texture("u_before", t->before[level].texture, program == SEARCH ? GL_NEAREST : GL_LINEAR);
    pass_texture("u_vectors", vectors->texture, GL_NEAREST);
    pass_texture("u_last", t->last_field.texture, GL_NEAREST);
    pass_texture("u_evidence", t->evidence.texture, GL_NEAREST);
    pass_texture("u_survey", t->survey.texture, GL_NEAREST);
    pass_texel("u_texel", t->now[level].size);
    pass_texel("u_vector_texel", vectors->size);
    pass_vec2("u_cell", span / (float)cells.width, span / (float)cells.height);
    pass_texel("u_pixel", (struct size){16 * cells.width, 16 * cells.height});
    pass_float("u_texel_pixels", (float)(4 << level));
    pass_vec2("u_reach", reach_x, reach_y);
    pass_float("u_density", size_equal(vectors->size, target->size) ? 1 : 0.5f);
    pass_float("u_gate", motion->noise_gate);
    pass_draw();
}

static void set_still(const struct gl_target *target)
{
    glClearColor(128 / 255.0f, 128 / 255.0f, 0, 0);
    gl_target_clear(target);
    glClearColor(0, 0, 0, 0);
}

void motion_measure(struct motion *motion, const struct gl_target *soft_luma, float noise_gate)
{
    struct targets *t = &motion->t;
    build_pyramid(motion, soft_luma);
    SWAP(t->field, t->last_field);
    if (!motion->primed) {
        set_still(&t->field);
        set_still(&t->survey);
        motion->primed = true;
        return;
    }
    motion->noise_gate = noise_gate;
    run(motion, SEARCH, &t->rows, &t->last_field, 0, 0);
    run(motion, SEED, &t->coarse[0], &t->rows, 0, 0);
    run(motion, REFINE, &t->coarse[1], &t->coarse[0], 1, 0);
    run(motion, REFINE, &t->fine[0], &t->coarse[1], 0.5f, 0.5f);
    run(motion, REFINE, &t->fine[1], &t->fine[0], 2, 1);
    run(motion, REFINE, &t->fine[0], &t->fine[1], 1, 0);
    run(motion, WEIGH, &t->evidence, &t->fine[0], 0, 0);
    run(motion, SURVEY, &t->survey, &t->fine[0], 0, 0);
    run(motion, GATE, &t->fine[1], &t->fine[0], 0, 0);
    run(motion, SETTLE, &t->field, &t->fine[1], 0, 0);
}

const struct gl_target *motion_field(const struct motion *motion)
{
    return &motion->t.field;
}

const struct gl_target *motion_global(const struct motion *motion)
{
    return &motion->t.survey;
}

struct flow motion_read(struct motion *motion)
{
    struct size cells = motion->t.field.size;
    gl_target_read(&motion->t.field, motion->bytes[0]);
    for (int i = 0; i < cells.width * cells.height; i++) {
        const uint8_t *b = motion->bytes[i];
        motion->vectors[i] = (struct flow_vector){(float)(b[0] - 128) + (float)b[2] / 256,
                                                  (float)(b[1] - 128) + (float)b[3] / 256};
    }
    return (struct flow){cells, motion->vectors};
}
