#include "render/looks/canvas.h"

#include <string.h>

#include "base/clock.h"

enum { TIME_WRAP_S = 3600, FRAME_WRAP = 1 << 20 };

struct channels {
    GLuint motion, soft, focus;
};

static float parameter(const struct look *look, const char *key, float fallback)
{
    const struct look_parameter *found = look_find_parameter(look, key);
    return found ? found->value[0] : fallback;
}

static bool draw_aids(const struct aid_job *job, const struct look *look,
                      const struct look_program *program, struct channels *channels,
                      struct error *error)
{
    if (program->wants_motion && job->frame->field) {
        if (!(channels->motion = aid_motion(job, error)))
            return false;
        if (program->wants_focus &&
            !(channels->focus = aid_focus(job, parameter(look, "radius", 16),
                                          parameter(look, "depth", 0.5f), error)))
            return false;
    }
    if (*program->soft_key)
        channels->soft =
            aid_soft(job, parameter(look, program->soft_key, 0) * program->soft_factor, error);
    return channels->soft || !*program->soft_key;
}

/* A look that feeds on its own output could keep a visitor for ever, so that is wiped in time. */
static bool prepare(struct canvas *canvas, const struct easel *easel,
                    const struct look_program *program, const struct look_frame *frame,
                    struct error *error)
{
    bool changed = canvas->program != program->program.packed.id;
    if (changed) {
        aids_finish(&canvas->aids);
        gl_target_finish(&canvas->camera);
        canvas->program = program->program.packed.id;
        canvas->frames = 0;
    }
    changed |= !size_equal(canvas->output->size, frame->size);
    if (!gl_targets_resize(canvas->output, program->wants_last ? 2 : 1, frame->size, error))
        return false;
    if (program->wants_last)
        SWAP(canvas->output[0], canvas->output[1]);
    if (changed || frame->time_ns - canvas->wiped_ns >= easel->forget_ns) {
        gl_target_clear(&canvas->output[1]);
        canvas->wiped_ns = frame->time_ns;
    }
    return !program->wants_camera || gl_target_resize(&canvas->camera, frame->size, error);
}

static void pass_inputs(const struct canvas *canvas, const struct kit *kit,
                        struct channels channels, const struct look *look,
                        const struct look_frame *frame)
{
    pass_texture("iChannel0", canvas->camera.texture, GL_LINEAR);
    pass_texture("iChannel1", canvas->output[1].texture, GL_LINEAR);
    pass_texture("iChannel2", channels.motion, GL_LINEAR);
    pass_texture("iChannel3", kit->noise, GL_LINEAR);
    pass_texture("iSoft", channels.soft, GL_LINEAR);
    pass_texture("iFocus", channels.focus, GL_LINEAR);
    pass_texture("u_font", kit->font, GL_NEAREST);
    pass_vec3("iResolution", (float)frame->size.width, (float)frame->size.height, 1);
    pass_float("iTime", cycle_phase(frame->time_ns, TIME_WRAP_S) * TIME_WRAP_S);
    glUniform1i(pass_uniform("iFrame"), canvas->frames);
    pass_float("iStrength", frame->strength);
    pass_float("iScale", size_scale(frame->size));
    for (const struct look_parameter *p = look->parameters;
         p < look->parameters + look->parameter_count; p++)
        if (p->option.type == OPTION_COLOUR)
            pass_vec3(p->uniform, p->value[0], p->value[1], p->value[2]);
        else
            pass_float(p->uniform, p->value[0]);
}

bool canvas_draw(struct canvas *canvas, const struct easel *easel, const struct look *look,
                 const struct look_program *program, const struct look_frame *frame,
                 struct picture *picture, struct error *error)
{
    struct look_frame upward = *frame;
    upward.camera = picture_flipped(frame->camera, false, true);
    struct aid_job job = {easel->kit, &easel->aids, &canvas->aids, &upward,
                          (float)ns_to_seconds(frame->time_ns - canvas->drawn_ns)};
    struct channels channels = {};
    canvas->drawn_ns = frame->time_ns;
    if (!prepare(canvas, easel, program, frame, error) ||
        !draw_aids(&job, look, program, &channels, error))
        return false;
    if (program->wants_camera)
        kit_copy(easel->kit, &canvas->camera, &upward.camera, COLOUR_SPACE_RGB);
    bool teapot = !*look->path && strcmp(look->name, "chrome") == 0;
    if (teapot)
        gl_target_add_depth(canvas->output);

    picture_pass_begin(&program->program, canvas->output, &upward.camera, COLOUR_SPACE_RGB);
    pass_inputs(canvas, easel->kit, channels, look, frame);
    pass_draw();
    if (teapot)
        teapot_draw(&easel->teapot, &upward, parameter(look, "size", 1),
                    parameter(look, "turn_s", 24));
    canvas->frames = (canvas->frames + 1) % FRAME_WRAP;
    *picture = picture_flipped(picture_of_target(canvas->output, COLOUR_SPACE_RGB), false, true);
    return true;
}

void canvas_finish(struct canvas *canvas)
{
    gl_targets_finish(canvas->output, 2);
    gl_target_finish(&canvas->camera);
    aids_finish(&canvas->aids);
    *canvas = (struct canvas){};
}
