#include "render/scene/scene.h"

#include <stdlib.h>

#include "base/clock.h"
#include "render/scene/cubes.h"

struct scene {
    const struct kit *kit;
    struct gl_program tunnel, testcard;
    struct cubes cubes;
    struct gl_target target;
};

struct scene *scene_create(const struct kit *kit, struct error *error)
{
    struct scene *scene = checked(calloc(1, sizeof *scene));
    scene->kit = kit;
    if (gl_program_init(&scene->tunnel, &SHADER("scene/tunnel.frag"), error) &&
        gl_program_init(&scene->testcard, &SHADER("scene/testcard.frag"), error) &&
        cubes_init(&scene->cubes, error))
        return scene;
    scene_destroy(scene);
    return NULL;
}

void scene_destroy(struct scene *scene)
{
    if (!scene)
        return;
    gl_program_finish(&scene->tunnel);
    gl_program_finish(&scene->testcard);
    cubes_finish(&scene->cubes);
    scene_forget(scene);
    free(scene);
}

bool scene_draw(struct scene *scene, enum scene_kind kind, struct size size, int64_t time_ns,
                struct picture *picture, struct error *error)
{
    if (!gl_target_resize(&scene->target, size, error))
        return false;
    *picture = picture_of_target(&scene->target, COLOUR_SPACE_RGB);
    if (kind == SCENE_BLACK) {
        gl_target_clear(&scene->target);
    } else if (kind == SCENE_DEMO) {
        cubes_draw(&scene->cubes, &scene->target, scene->kit->noise, time_ns);
    } else {
        pass_begin(kind == SCENE_TUNNEL ? &scene->tunnel : &scene->testcard, &scene->target);
        pass_texture("u_noise", scene->kit->noise, GL_NEAREST);
        pass_texture("u_font", scene->kit->font, GL_LINEAR);
        pass_size("u_size", size);
        pass_float("u_scale", size_scale(size));
        pass_float("u_turn", cycle_phase(time_ns, 60));
        pass_draw();
    }
    return true;
}

void scene_forget(struct scene *scene)
{
    gl_target_finish(&scene->target);
}
