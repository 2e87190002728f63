#include "render/studio.h"

bool studio_init(struct studio *studio, const struct config *config, bool every_shader,
                 struct error *error)
{
    *studio = (struct studio){.player = player_create(config)};
    if (!gl_context_init(&studio->gl, NULL, error))
        return false;
    gl_programs_defer(!every_shader && gl_is_software());
    studio->engine = engine_create(config, studio->player, error);
    return studio->engine != NULL;
}

void studio_finish(struct studio *studio)
{
    gl_target_finish(&studio->screen);
    engine_destroy(studio->engine);
    player_destroy(studio->player);
    gl_context_finish(&studio->gl);
    *studio = (struct studio){};
}

bool studio_resize(struct studio *studio, struct size size, struct error *error)
{
    return gl_target_resize(&studio->screen, size, error) &&
           engine_resize(studio->engine, size, error);
}

bool studio_draw(struct studio *studio, const struct frame *frame, struct colour_space colour,
                 struct error *error)
{
    if (!engine_step(studio->engine, frame, frame->time_ns, error))
        return false;
    engine_present(studio->engine,
                   &(struct presentation){.target = &studio->screen, .colour = colour});
    glFlush();
    return true;
}
