#include "render/looks/looks.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "render/looks/canvas.h"
#include "render/looks/overview.h"

static const int64_t unused_ns = 2 * NS_PER_S;

struct looks {
    const struct config *config;
    struct easel easel;
    struct look_program programs[CONFIG_MAX_LOOKS]; /* by place in the config */
    struct canvas canvases[CANVAS_COUNT];
    struct overview overview;
    int64_t overview_ns;
    char last_good[TEXT_CAPACITY]; /* the name or path of the look that was last on screen */
    struct error faults[CONFIG_MAX_LOOKS];
    int fault_count;
};

struct looks *looks_create(const struct kit *kit, struct error *error)
{
    struct looks *looks = checked(calloc(1, sizeof *looks));
    looks->easel.kit = kit;
    if (aid_programs_init(&looks->easel.aids, error) && teapot_init(&looks->easel.teapot, error) &&
        overview_init(&looks->overview, error))
        return looks;
    looks_destroy(looks);
    return NULL;
}

void looks_destroy(struct looks *looks)
{
    if (!looks)
        return;
    looks_forget(looks);
    for (int i = 0; i < CONFIG_MAX_LOOKS; i++)
        look_program_finish(&looks->programs[i]);
    overview_finish(&looks->overview);
    teapot_finish(&looks->easel.teapot);
    aid_programs_finish(&looks->easel.aids);
    free(looks);
}

static void compile(struct looks *looks, const struct look *look)
{
    struct look_program *program = &looks->programs[look - looks->config->looks], fresh;
    if (program->text && strcmp(program->text, look->text) == 0)
        return;
    struct error error;
    if (look_program_init(&fresh, look, &error)) {
        look_program_finish(program);
        *program = fresh;
    } else if (looks->fault_count < CONFIG_MAX_LOOKS) {
        looks->faults[looks->fault_count++] = error;
    }
}

void looks_configure(struct looks *looks, const struct config *config)
{
    const struct config *old = looks->config;
    struct look_program kept[CONFIG_MAX_LOOKS] = {};
    for (int i = 0; old && i < old->look_count; i++) {
        const struct look *look = &old->looks[i];
        const struct look *same =
            *look->path ? config_find_look(config, look->path) : &config->looks[i];
        if (same)
            kept[same - config->looks] = looks->programs[i];
        else
            look_program_finish(&looks->programs[i]);
    }
    memcpy(looks->programs, kept, sizeof kept);
    looks->config = config;
    looks->easel.forget_ns = seconds_to_ns(config->settings.safety.forget_s);
    looks->fault_count = 0;
    for (const struct look *look = config->looks; look < config->looks + config->look_count; look++)
        if (*look->path || !gl_programs_deferred())
            compile(looks, look);
}

int looks_fault_count(const struct looks *looks)
{
    return looks->fault_count;
}

const char *looks_fault(const struct looks *looks, int index)
{
    return looks->faults[index].text;
}

/* NULL if the look cannot be drawn. */
static const struct look_program *program_of(struct looks *looks, const struct look *look)
{
    if (!look)
        return NULL;
    const struct look_program *program = &looks->programs[look - looks->config->looks];
    if (!program->text && !*look->path && gl_programs_deferred())
        compile(looks, look);
    return program->text ? program : NULL;
}

static const struct look *drawable(struct looks *looks, const struct look *look)
{
    return look && !program_of(looks, look) ? config_find_look(looks->config, looks->last_good)
                                            : look;
}

bool looks_want_motion(struct looks *looks, const struct look *look)
{
    const struct look_program *program = program_of(looks, drawable(looks, look));
    return program && program->wants_motion;
}

bool looks_draw(struct looks *looks, const struct look *look, enum canvas_id canvas,
                const struct look_frame *frame, struct picture *picture, struct error *error)
{
    if (canvas == CANVAS_MAIN) {
        look = drawable(looks, look);
        text_format(looks->last_good, sizeof looks->last_good, "%s",
                    !look         ? ""
                    : *look->path ? look->path
                                  : look->name);
    }
    const struct look_program *program = program_of(looks, look);
    *picture = frame->camera;
    return !program || canvas_draw(&looks->canvases[canvas], &looks->easel, look, program, frame,
                                   picture, error);
}

bool looks_draw_overview(struct looks *looks, const struct look_frame *frame,
                         struct picture *picture, struct error *error)
{
    struct overview *overview = &looks->overview;
    const struct look *look = config_find_look(looks->config, overview->chosen);
    if (look)
        return looks_draw(looks, look, CANVAS_MAIN, frame, picture, error);

    struct picture pictures[PAGE_LOOKS + 1] = {frame->camera};
    const char *names[PAGE_LOOKS + 1] = {"camera"};
    struct look_frame small = *frame;
    small.size = size_divided(frame->size, 2);
    for (int place = 0;
         place < PAGE_LOOKS && (look = overview_look(overview, looks->config, place)); place++) {
        names[place + 1] = look->name;
        if (!looks_draw(looks, look, CANVAS_PAGE + place, &small, &pictures[place + 1], error))
            return false;
    }
    if (!gl_target_resize(&overview->target, frame->size, error))
        return false;
    overview_draw(overview, looks->easel.kit, pictures, names);
    looks->overview_ns = frame->time_ns;
    *picture = picture_of_target(&overview->target, COLOUR_SPACE_RGB);
    return true;
}

bool looks_browse(struct looks *looks, const char *word, struct error *error)
{
    return overview_browse(&looks->overview, looks->config, word, error);
}

static void free_older(struct looks *looks, int64_t time_ns)
{
    for (int i = 0; i < CANVAS_COUNT; i++)
        if (looks->canvases[i].program && looks->canvases[i].drawn_ns < time_ns)
            canvas_finish(&looks->canvases[i]);
    if (looks->overview_ns < time_ns)
        gl_target_finish(&looks->overview.target);
}

void looks_tidy(struct looks *looks, int64_t time_ns)
{
    free_older(looks, time_ns - unused_ns);
}

void looks_forget(struct looks *looks)
{
    free_older(looks, INT64_MAX);
}
