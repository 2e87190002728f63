#include "render/calm.h"

#include <math.h>

#include "base/clock.h"

bool calm_init(struct calm *calm, const struct kit *kit, struct error *error)
{
    *calm = (struct calm){.kit = kit, .meter = flash_meter_create()};
    return picture_program_init(&calm->slew, &SHADER("slew.frag"), error) &&
           gl_target_resize(&calm->probe, (struct size){FLASH_PROBE_WIDTH, FLASH_PROBE_HEIGHT},
                            error);
}

void calm_finish(struct calm *calm)
{
    flash_meter_destroy(calm->meter);
    picture_program_finish(&calm->slew);
    gl_target_finish(&calm->probe);
    gl_targets_finish(calm->shown, 2);
}

bool calm_resize(struct calm *calm, struct size size, struct error *error)
{
    calm->active &= size_equal(size, calm->shown->size);
    return gl_targets_resize(calm->shown, 2, size, error);
}

void calm_look_back(struct calm *calm)
{
    uint8_t rgba[FLASH_PROBE_WIDTH * FLASH_PROBE_HEIGHT * 4];
    if (!calm->probed)
        return;
    gl_target_read(&calm->probe, rgba);
    flash_meter_see(calm->meter, rgba, calm->last_ns);
    calm->probed = false;
}

static void slew(struct calm *calm, const struct picture *picture, float levels)
{
    calm->allowance += levels;
    float whole = floorf(calm->allowance);
    calm->allowance -= whole;
    picture_pass_begin(&calm->slew, &calm->shown[1], picture, COLOUR_SPACE_RGB);
    pass_texture("u_shown", calm->shown[0].texture, GL_NEAREST);
    pass_float("u_step", whole / 255);
    pass_draw();
    SWAP(calm->shown[0], calm->shown[1]);
}

struct picture calm_apply(struct calm *calm, const struct picture *picture, int64_t time_ns)
{
    float levels_per_s, seconds = (float)ns_to_seconds(MAX(0, time_ns - calm->last_ns));
    kit_copy(calm->kit, &calm->probe, picture, COLOUR_SPACE_RGB);
    calm->probed = true;
    calm->last_ns = time_ns;

    if (!flash_meter_limits(calm->meter, time_ns, &levels_per_s)) {
        calm_forget(calm);
        return *picture;
    }
    slew(calm, picture, calm->active ? levels_per_s * seconds : 255);
    calm->active = true;
    return picture_of_target(calm->shown, COLOUR_SPACE_RGB);
}

void calm_forget(struct calm *calm)
{
    for (int i = 0; i < 2 && calm->active; i++)
        gl_target_clear(&calm->shown[i]);
    calm->active = false;
}
