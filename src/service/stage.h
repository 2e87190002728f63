/* Keeps a display and the engine that draws on it going, at a size that the board sustains. */
#pragma once

#include <systemd/sd-event.h>

#include "display/display.h"
#include "render/engine.h"
#include "service/governor.h"
#include "service/health.h"
#include "source/source.h"

/* Set the first five, and leave the rest zero. */
struct stage {
    sd_event *loop;
    struct player *player;
    const struct config *config;
    void (*on_flipped)(void *user); /* or will never be: the frame may be given back */
    void *user;

    struct health health;
    struct display *display; /* and the two below; NULL while there is none */
    struct engine *engine;
    sd_event_source *watch;
    bool offscreen, hotplug;
    int64_t checked_ns;

    struct governor governor;
    struct size size;        /* the working size; zero until the engine has one */
    struct size camera_size; /* of the last frame, after its crop */
    bool fixed_size_failed;  /* the INI's size does not fit, so the governor chooses */
    struct error fault;      /* why the last frame could not be drawn, or empty */
};

void stage_configure(struct stage *stage, const struct config *config);
void stage_finish(struct stage *stage);

/* Call a few times a second. Set `hotplug` first when the kernel reports one. True if the GL
 * context is about to be lost, in which case free what lives in it, and call stage_finish(). */
bool stage_tend(struct stage *stage);

bool stage_is_lit(const struct stage *stage);
bool stage_is_ready(const struct stage *stage); /* lit, and not waiting for a flip */

/* What to ask of a source, for the screen as it is now. */
struct source_params stage_source_params(const struct stage *stage);

/* Only when ready. Steps the engine and presents it; NULL stands for no camera. */
bool stage_draw(struct stage *stage, const struct frame *frame, int64_t time_ns);
bool stage_draw_black(struct stage *stage);
void stage_submit(struct stage *stage);

/* The picture as a visitor sees it: the screen's shape, upright, at the working size's scale. */
struct size stage_view_size(const struct stage *stage);
