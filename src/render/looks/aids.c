#include "render/looks/aids.h"

#include <math.h>

enum { FOCUS_LINES = 240, FOCUS_ROUNDS = 4 };

static const float widest_sigma = 2; /* texels, for the nine that gaussian.frag spans */
static const float motion_memory_s = 0.7f;

bool aid_programs_init(struct aid_programs *programs, struct error *error)
{
    return gl_program_init(&programs->gaussian, &SHADER("aids/gaussian.frag"), error) &&
           gl_program_init(&programs->motion, &SHADER("aids/motion.frag"), error) &&
           gl_program_init(&programs->spread, &SHADER("aids/spread.frag"), error) &&
           picture_program_init(&programs->confusion, &SHADER("aids/confusion.frag"), error);
}

void aid_programs_finish(struct aid_programs *programs)
{
    gl_program_finish(&programs->gaussian);
    gl_program_finish(&programs->motion);
    gl_program_finish(&programs->spread);
    picture_program_finish(&programs->confusion);
}

void aids_finish(struct aids *aids)
{
    gl_targets_finish(aids->steps, BLUR_LEVELS);
    gl_target_finish(&aids->soft);
    gl_targets_finish(aids->motion, 2);
    gl_targets_finish(aids->focus, 2);
}

/* Nine texels in five fetches: filtering weighs each outer pair. */
static void gaussian(const struct aid_job *job, const struct gl_target *into,
                     const struct gl_target *from, float sigma, bool across)
{
    float w[5], sum = -1;
    for (int i = 0; i < 5; i++) {
        w[i] = expf(-(float)(i * i) / (2 * sigma * sigma)) + 1e-9f;
        sum += 2 * w[i];
    }
    float x = across ? 1 / (float)from->size.width : 0,
          y = across ? 0 : 1 / (float)from->size.height;
    float near = 1 + w[2] / (w[1] + w[2]), far = 3 + w[4] / (w[3] + w[4]);
    pass_begin(&job->programs->gaussian, into);
    pass_texture("u_source", from->texture, GL_LINEAR);
    pass_vec3("u_weights", w[0] / sum, (w[1] + w[2]) / sum, (w[3] + w[4]) / sum);
    pass_vec4("u_offsets", near * x, near * y, far * x, far * y);
    pass_draw();
}

/* The picture is shrunk until the blur is a few texels wide, so any radius costs about the same. */
GLuint aid_soft(const struct aid_job *job, float radius, struct error *error)
{
    struct aids *aids = job->aids;
    float sigma = fabsf(radius) * size_scale(job->frame->size);
    int halvings = 0;
    while (halvings < BLUR_LEVELS - 1 && sigma > widest_sigma * (float)(1 << halvings))
        halvings++;

    struct picture picture = job->frame->camera;
    for (int level = 0; level < BLUR_LEVELS; level++) {
        struct gl_target *step = &aids->steps[level];
        if (level != halvings && (level > halvings || level == 0 || level % 2)) {
            gl_target_finish(step);
            continue;
        }
        if (!gl_target_resize(step, size_divided(job->frame->size, 1 << level), error))
            return 0;
        (level && level % 2 == 0 ? kit_reduce : kit_copy)(job->kit, step, &picture,
                                                          COLOUR_SPACE_RGB);
        picture = picture_of_target(step, COLOUR_SPACE_RGB);
    }
    const struct gl_target *small = &aids->steps[halvings];
    if (!gl_target_resize(&aids->soft, small->size, error))
        return 0;
    /* Shrinking and enlarging again do a quarter of a square texel's blurring themselves. */
    sigma /= (float)(1 << halvings);
    sigma = sqrtf(fmaxf(sigma * sigma - (halvings ? 0.25f : 0), 0.01f));
    gaussian(job, &aids->soft, small, sigma, true);
    gaussian(job, small, &aids->soft, sigma, false);
    return small->texture;
}

GLuint aid_motion(const struct aid_job *job, struct error *error)
{
    struct gl_target *motion = job->aids->motion;
    const struct gl_target *field = job->frame->field;
    bool fresh = !size_equal(motion->size, field->size);
    if (!gl_targets_resize(motion, 2, field->size, error))
        return 0;
    if (fresh)
        gl_target_clear(motion);
    SWAP(motion[0], motion[1]);
    pass_begin(&job->programs->motion, &motion[0]);
    pass_texture("u_field", field->texture, GL_NEAREST);
    pass_texture("u_last", motion[1].texture, GL_NEAREST);
    pass_texel("u_texel", field->size);
    pass_float("u_fade", job->step_s / motion_memory_s);
    pass_draw();
    return motion[0].texture;
}

GLuint aid_focus(const struct aid_job *job, float radius, float depth, struct error *error)
{
    const struct look_frame *frame = job->frame;
    struct gl_target *focus = job->aids->focus;
    struct size size =
        size_with_lines(frame->size, MIN(FOCUS_LINES, (int)(720 * size_scale(frame->size))));
    if (!gl_targets_resize(focus, 2, size, error))
        return 0;
    picture_pass_begin(&job->programs->confusion, &focus[0], &frame->camera, COLOUR_SPACE_RGB);
    pass_texture("u_motion", job->aids->motion[0].texture, GL_LINEAR);
    pass_vec2("u_depth", depth, frame->has_depth);
    pass_draw();

    /* Each round is a cross, turned from the last and shorter, so together they fill a disc. */
    float reach = radius * size_scale(size);
    for (int round = 0; round < FOCUS_ROUNDS; round++) {
        float angle = 0.9f * (float)round, length = reach * 0.62f * powf(0.62f, (float)round);
        float x = length * cosf(angle), y = length * sinf(angle);
        float width = (float)size.width, height = (float)size.height;
        SWAP(focus[0], focus[1]);
        pass_begin(&job->programs->spread, &focus[0]);
        pass_texture("u_source", focus[1].texture, GL_LINEAR);
        pass_vec4("u_arms", x / width, y / height, -y / width, x / height);
        pass_draw();
    }
    return focus[0].texture;
}
