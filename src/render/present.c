#include "render/present.h"

bool presenter_init(struct presenter *presenter, struct error *error)
{
    return picture_program_init(&presenter->plain, &SHADER("present.frag"), error) &&
           picture_program_init(&presenter->crisp,
                                &SHADER("present.frag", .defines = "#define CRISP\n"), error);
}

void presenter_finish(struct presenter *presenter)
{
    picture_program_finish(&presenter->plain);
    picture_program_finish(&presenter->crisp);
}

void presenter_draw(const struct presenter *presenter, struct picture picture, struct size size,
                    const struct presentation *presentation)
{
    struct size screen = presentation->target->size;
    struct rect area = {0, 0, screen.width, screen.height};
    picture = picture_rotated(picture, presentation->rotate);
    if (presentation->fit == FIT_COVER)
        picture = picture_covering(picture, screen);
    else if (presentation->fit == FIT_CONTAIN)
        area = size_contain(size_rotated(size, presentation->rotate), screen);
    if (!presentation->target->framebuffer)
        picture = picture_flipped(picture, false, true);

    float zoom = (float)area.height / (float)picture_extent(&picture).height;
    bool crisp = zoom > 1.01f && !picture.planar && size_equal(picture.size, size);
    picture_pass_begin(crisp ? &presenter->crisp : &presenter->plain, presentation->target,
                       &picture, presentation->colour);
    pass_viewport(area);
    pass_size("u_texels", picture.size);
    pass_texel("u_texel", picture.size);
    pass_float("u_zoom", zoom);
    pass_draw();
}
