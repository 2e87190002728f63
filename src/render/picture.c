#include "render/picture.h"

#include <math.h>

struct picture picture_of_target(const struct gl_target *target, struct colour_space colour)
{
    return (struct picture){
        .textures = {target->texture},
        .size = target->size,
        .colour = colour,
        .transform = {{1, 0, 0}, {0, 1, 0}},
    };
}

/* `view` maps a place in the new picture to a place in the old one. */
static struct picture viewed(struct picture picture, struct uv_transform view)
{
    const struct uv_transform old = picture.transform;
    for (int i = 0; i < 3; i++) {
        picture.transform.u[i] = old.u[0] * view.u[i] + old.u[1] * view.v[i];
        picture.transform.v[i] = old.v[0] * view.u[i] + old.v[1] * view.v[i];
    }
    picture.transform.u[2] += old.u[2];
    picture.transform.v[2] += old.v[2];
    return picture;
}

struct picture picture_cropped(struct picture picture, struct region region)
{
    return viewed(picture,
                  (struct uv_transform){{region.width, 0, region.x}, {0, region.height, region.y}});
}

struct picture picture_flipped(struct picture picture, bool left_right, bool top_bottom)
{
    return picture_cropped(
        picture, (struct region){left_right, top_bottom, left_right ? -1 : 1, top_bottom ? -1 : 1});
}

struct picture picture_rotated(struct picture picture, int degrees_clockwise)
{
    for (int turned = 0; turned < degrees_clockwise; turned += 90)
        picture = viewed(picture, (struct uv_transform){{0, 1, 0}, {-1, 0, 1}});
    return picture;
}

static float axis_texels(const struct picture *picture, int axis)
{
    return hypotf(picture->transform.u[axis] * (float)picture->size.width,
                  picture->transform.v[axis] * (float)picture->size.height);
}

struct size picture_extent(const struct picture *picture)
{
    return (struct size){MAX(1, (int)lroundf(axis_texels(picture, 0))),
                         MAX(1, (int)lroundf(axis_texels(picture, 1)))};
}

struct picture picture_covering(struct picture picture, struct size shape)
{
    float excess = axis_texels(&picture, 0) * (float)shape.height /
                   (axis_texels(&picture, 1) * (float)shape.width);
    float width = fminf(1, 1 / excess), height = fminf(1, excess);
    return picture_cropped(picture,
                           (struct region){(1 - width) / 2, (1 - height) / 2, width, height});
}

bool picture_program_init(struct picture_program *program, const struct gl_program_params *params,
                          struct error *error)
{
    char defines[256];
    text_format(defines, sizeof defines, "#define PLANAR\n%s",
                params->defines ? params->defines : "");
    struct gl_program_params planar = *params;
    planar.defines = defines;
    return gl_program_init(&program->packed, params, error) &&
           gl_program_init(&program->planar, &planar, error);
}

void picture_program_finish(struct picture_program *program)
{
    gl_program_finish(&program->packed);
    gl_program_finish(&program->planar);
}

static void bind(const struct picture *picture, struct colour_space colour)
{
    static const char *const samplers[] = {"u_plane0", "u_plane1", "u_plane2"};
    for (int i = 0; i < (picture->planar ? 3 : 1); i++)
        pass_texture(samplers[i], picture->textures[i], GL_LINEAR);
    glUniform3fv(pass_uniform("u_picture_u"), 1, picture->transform.u);
    glUniform3fv(pass_uniform("u_picture_v"), 1, picture->transform.v);

    struct colour_matrix matrix = colour_conversion(picture->colour, colour);
    glUniform4fv(pass_uniform("u_colour"), 3, (const GLfloat *)matrix.row);
    bool rgb = picture->colour.model == COLOUR_RGB;
    pass_vec3("u_luma_weights", rgb ? 0.299f : 1, rgb ? 0.587f : 0, rgb ? 0.114f : 0);
    bool full = picture->colour.full_range;
    pass_vec2("u_luma_range", full ? 1 : 255 / 219.0f, full ? 0 : -16 / 219.0f);
}

void picture_pass_begin(const struct picture_program *program, const struct gl_target *target,
                        const struct picture *picture, struct colour_space colour)
{
    pass_begin(picture->planar ? &program->planar : &program->packed, target);
    bind(picture, colour);
}

void picture_pass_use(const struct picture_program *program, const struct picture *picture,
                      struct colour_space colour)
{
    pass_use(picture->planar ? &program->planar : &program->packed);
    bind(picture, colour);
}

void picture_pass_step(const char *name, const struct picture *picture, float x, float y)
{
    const struct uv_transform *t = &picture->transform;
    pass_vec2(name, t->u[0] * x + t->u[1] * y, t->v[0] * x + t->v[1] * y);
}
