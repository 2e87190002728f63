#include "service/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/access.h"
#include "base/clock.h"

enum { SMALL_GPU_SIDE = 2048, SMALL_GPU_LINES = 720, MOST_LINES = 1080 };

static const struct size usual_size = {1280, 720};
static const int64_t check_every_ns = 700 * NS_PER_MS;

static int on_event(sd_event_source *, int, uint32_t, void *user)
{
    struct stage *stage = user;
    stage->display->ops->dispatch(stage->display);
    if (!stage->display->flipping)
        stage->on_flipped(stage->user);
    return 0;
}

void stage_finish(struct stage *stage)
{
    engine_destroy(stage->engine);
    stage->watch = sd_event_source_disable_unref(stage->watch);
    if (stage->display)
        stage->display->ops->destroy(stage->display);
    stage->engine = NULL;
    stage->display = NULL;
    stage->size = (struct size){};
}

static bool wants_offscreen(const struct stage *stage)
{
    return strcmp(stage->config->settings.display.output, "none") == 0;
}

static bool open_display(struct stage *stage)
{
    struct error error;
    stage->offscreen = wants_offscreen(stage);
    stage->display = stage->offscreen
                         ? offscreen_display_create(&error)
                         : kms_display_create(&stage->config->settings.display, &error);
    if (stage->display) {
        gl_programs_defer(gl_is_software());
        stage->engine = engine_create(stage->config, stage->player, &error);
    }
    if (!stage->display || !stage->engine) {
        stage_finish(stage);
        health_report(&stage->health, false, error.text);
        return false;
    }
    sd_event_add_io(stage->loop, &stage->watch, stage->display->fd, EPOLLIN, on_event, stage);
    return true;
}

static void report(struct stage *stage)
{
    struct error detail = stage->display->detail;
    bool lit = stage_is_lit(stage);
    if (lit)
        text_append(detail.text, sizeof detail.text, ", drawn by %s%s", gl_renderer_name(),
                    gl_is_software() ? ", in software" : "");
    struct error refusal;
    if (lit && gl_is_software() && !access_check("/dev/dri/renderD*", &refusal))
        lit = error_set(&detail, "drawn in software, because of %s", refusal.text);
    health_report(&stage->health, lit && !*stage->fault.text,
                  lit && *stage->fault.text ? stage->fault.text : detail.text);
}

bool stage_tend(struct stage *stage)
{
    int64_t now_ns = clock_now_ns();
    if (!stage->hotplug && now_ns - stage->checked_ns < check_every_ns)
        return false;
    if (stage->display && stage->offscreen != wants_offscreen(stage))
        return true;
    stage->checked_ns = now_ns;
    if (stage->display || open_display(stage)) {
        struct display *display = stage->display;
        bool was_flipping = display->flipping;
        display->ops->check(display, &stage->config->settings.display, stage->hotplug);
        report(stage);
        if (display->state == DISPLAY_DARK)
            engine_forget(stage->engine);
        if (was_flipping && !display->flipping)
            stage->on_flipped(stage->user);
    }
    stage->hotplug = false;
    return stage->display && stage->display->state == DISPLAY_BROKEN;
}

void stage_configure(struct stage *stage, const struct config *config)
{
    if (!section_equal("display", &stage->config->settings, &config->settings))
        stage->checked_ns = 0;
    stage->fixed_size_failed &=
        size_equal(stage->config->settings.picture.size, config->settings.picture.size);
    stage->config = config;
    if (stage->engine)
        engine_configure(stage->engine, config);
}

bool stage_is_lit(const struct stage *stage)
{
    return stage->display && stage->display->state == DISPLAY_LIT;
}

bool stage_is_ready(const struct stage *stage)
{
    return stage_is_lit(stage) && !stage->display->flipping;
}

static int rotation(const struct stage *stage)
{
    return 90 * stage->config->settings.display.quarter_turns;
}

static bool has_screen(const struct stage *stage)
{
    return stage->display && stage->display->size.width;
}

/* With no screen, the picture is its own. */
static struct size upright_screen(const struct stage *stage)
{
    struct size fixed = stage->config->settings.picture.size;
    return has_screen(stage)          ? size_rotated(stage->display->size, rotation(stage))
           : fixed.width              ? fixed
           : stage->camera_size.width ? stage->camera_size
                                      : usual_size;
}

/* A GPU with a 2048 limit is a Pi 3's, which cannot keep up at 1080p. */
static int most_lines(const struct stage *stage, struct size shape)
{
    int side = stage->display ? gl_max_size() : SMALL_GPU_SIDE;
    struct rect shown = size_contain(shape, upright_screen(stage));
    struct rect allowed = size_contain(shape, (struct size){side, side});
    return MIN(MIN(MIN(shown.width, shown.height), MIN(allowed.width, allowed.height)),
               side <= SMALL_GPU_SIDE ? SMALL_GPU_LINES : MOST_LINES);
}

struct source_params stage_source_params(const struct stage *stage)
{
    const struct settings *settings = &stage->config->settings;
    struct size screen = has_screen(stage) ? upright_screen(stage) : usual_size;
    int lines = has_screen(stage) ? most_lines(stage, screen) : usual_size.height;
    return (struct source_params){
        .settings = settings->camera,
        .wanted =
            settings->picture.size.width ? settings->picture.size : size_with_lines(screen, lines),
        .whole_view = settings->display.fit != FIT_COVER || settings->camera.crop.width < 1 ||
                      settings->camera.crop.height < 1,
        .max_side = stage->display ? gl_max_size() : SMALL_GPU_SIDE,
    };
}

static struct size working_size(struct stage *stage, int64_t time_ns)
{
    const struct settings *settings = &stage->config->settings;
    if (settings->picture.size.width && !stage->fixed_size_failed)
        return settings->picture.size;
    bool own_shape = settings->display.fit != FIT_COVER && stage->camera_size.width;
    struct size shape = own_shape ? stage->camera_size : upright_screen(stage);
    governor_set_ceiling(&stage->governor, most_lines(stage, shape), time_ns);
    struct size size = size_with_lines(shape, governor_lines(&stage->governor));
    return (struct size){MAX(4, size.width & ~3), MAX(2, size.height & ~1)};
}

struct size stage_view_size(const struct stage *stage)
{
    struct size screen = upright_screen(stage), size = stage->size;
    if (!has_screen(stage) || !size.width)
        return size.width ? size : screen;
    double across = (double)size.width / screen.width, down = (double)size.height / screen.height;
    double scale = fmin(1, stage->config->settings.display.fit == FIT_COVER ? fmin(across, down)
                                                                            : fmax(across, down));
    struct size view = {(int)ceil(screen.width * scale / 4) * 4,
                        (int)ceil(screen.height * scale / 4) * 4};
    view = (struct size){MIN(view.width, screen.width), MIN(view.height, screen.height)};
    /* Rounding must not cost the picture its one-to-one pixels. */
    return abs(view.width - size.width) + abs(view.height - size.height) <= 8 ? size : view;
}

static const struct gl_target *begin(struct stage *stage)
{
    return stage->display->ops->begin(
        stage->display, size_rotated(stage_view_size(stage), rotation(stage)), &stage->fault);
}

static bool try_draw(struct stage *stage, const struct frame *frame, int64_t time_ns)
{
    struct size size = working_size(stage, time_ns);
    /* A new size would restart the gesture, so it waits for the end. */
    if (!size_equal(size, stage->size) &&
        (!stage->size.width || !engine_status(stage->engine).gesture ||
         stage->config->settings.picture.size.width)) {
        stage->size = size;
        if (!engine_resize(stage->engine, size, &stage->fault))
            return false;
    }
    const struct gl_target *target = begin(stage);
    if (!target || !engine_step(stage->engine, frame, time_ns, &stage->fault))
        return false;
    engine_present(stage->engine,
                   &(struct presentation){target, rotation(stage),
                                          stage->config->settings.display.fit, COLOUR_SPACE_RGB});
    return true;
}

bool stage_draw(struct stage *stage, const struct frame *frame, int64_t time_ns)
{
    struct region crop = stage->config->settings.camera.crop;
    if (frame && frame->size.width)
        stage->camera_size =
            (struct size){MAX(16, (int)lroundf((float)frame->size.width * crop.width)),
                          MAX(16, (int)lroundf((float)frame->size.height * crop.height))};
    if (try_draw(stage, frame, time_ns)) {
        *stage->fault.text = '\0';
        return true;
    }
    report(stage);
    glFinish();
    stage->size = (struct size){};
    if (stage->config->settings.picture.size.width && !stage->fixed_size_failed)
        stage->fixed_size_failed = true;
    else
        governor_step_down(&stage->governor, time_ns);
    return false;
}

bool stage_draw_black(struct stage *stage)
{
    const struct gl_target *target = begin(stage);
    engine_forget(stage->engine);
    if (target) {
        glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    return target != NULL;
}

void stage_submit(struct stage *stage)
{
    stage->display->ops->submit(stage->display);
    if (stage_is_lit(stage))
        return;
    report(stage);
    stage->on_flipped(stage->user);
}
