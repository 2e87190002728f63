#include "render/looks/teapot.h"

#include <stdlib.h>

#include "base/clock.h"

enum { ALONG = 8, AROUND = 28 };

/* A curve with four control points. With no thickness it is an outline, turned on a lathe about the
 * upright axis; with one, it is the middle of a tube. */
static const struct part {
    struct {
        float x, y, thickness;
    } points[4];
} parts[] = {
    {{{0, -0.72f}, {0.3f, -0.72f}, {0.5f, -0.72f}, {0.66f, -0.70f}}},       /* base */
    {{{0.66f, -0.70f}, {0.95f, -0.62f}, {1.12f, -0.36f}, {1.10f, -0.08f}}}, /* belly */
    {{{1.10f, -0.08f}, {1.08f, 0.22f}, {0.88f, 0.46f}, {0.62f, 0.56f}}},    /* shoulder */
    {{{0.62f, 0.55f}, {0.70f, 0.62f}, {0.62f, 0.68f}, {0.54f, 0.61f}}},     /* rim */
    {{{0.55f, 0.60f}, {0.48f, 0.76f}, {0.12f, 0.74f}, {0.07f, 0.84f}}},     /* lid */
    {{{0.07f, 0.83f}, {0.22f, 0.92f}, {0.16f, 1.06f}, {0, 1.06f}}},         /* knob */
    {{{0.85f, -0.30f, 0.30f},
      {1.25f, -0.32f, 0.24f},
      {1.36f, -0.12f, 0.19f},
      {1.44f, 0.12f, 0.15f}}},
    {{{1.44f, 0.12f, 0.15f}, {1.52f, 0.36f, 0.12f}, {1.58f, 0.50f, 0.10f}, {1.78f, 0.60f, 0.09f}}},
    {{{1.78f, 0.60f, 0.09f},
      {1.80f, 0.61f, 0.08f},
      {1.81f, 0.615f, 0.04f},
      {1.812f, 0.616f, 0.001f}}},
    {{{-0.80f, 0.30f, 0.09f},
      {-1.30f, 0.62f, 0.08f},
      {-1.78f, 0.48f, 0.08f},
      {-1.74f, 0.10f, 0.08f}}},
    {{{-1.74f, 0.10f, 0.08f},
      {-1.70f, -0.24f, 0.08f},
      {-1.35f, -0.44f, 0.08f},
      {-0.92f, -0.44f, 0.10f}}},
};

/* z is the thickness. */
static struct vec3 curve_at(const struct part *part, float t)
{
    float s = 1 - t, weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
    struct vec3 sum = {};
    for (int i = 0; i < 4; i++)
        sum = vec3_plus(
            sum, (struct vec3){part->points[i].x, part->points[i].y, part->points[i].thickness},
            weights[i]);
    return sum;
}

static struct vertex surface_at(const struct part *part, int along, int around)
{
    float t = (float)along / ALONG, c = cosf(TURN * (float)around / AROUND),
          s = sinf(TURN * (float)around / AROUND);
    struct vec3 p = curve_at(part, t);
    struct vec3 ahead = vec3_plus(curve_at(part, t + 0.01f), curve_at(part, t - 0.01f), -1);
    float length = hypotf(ahead.x, ahead.y), out_x = ahead.y / length, out_y = -ahead.x / length;
    if (p.z == 0)
        return (struct vertex){{p.x * c, p.y, p.x * s}, {out_x * c, out_y, out_x * s}};
    struct vec3 normal = {out_x * c, out_y * c, s};
    return (struct vertex){vec3_plus((struct vec3){p.x, p.y, 0}, normal, p.z), normal};
}

bool teapot_init(struct teapot *teapot, struct error *error)
{
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    int count = (int)ARRAY_LEN(parts) * ALONG * AROUND * 6;
    struct vertex *vertices = checked(calloc(count, sizeof *vertices));
    for (int i = 0; i < count; i++) {
        int patch = i / 6;
        vertices[i] =
            surface_at(&parts[patch / (ALONG * AROUND)], patch / AROUND % ALONG + corners[i % 6][0],
                       patch % AROUND + corners[i % 6][1]);
    }
    mesh_init(&teapot->mesh, vertices, count);
    free(vertices);
    return picture_program_init(&teapot->program,
                                &SHADER("aids/teapot.frag", .vertex = "mesh.vert"), error);
}

void teapot_finish(struct teapot *teapot)
{
    picture_program_finish(&teapot->program);
    mesh_finish(&teapot->mesh);
}

void teapot_draw(const struct teapot *teapot, const struct look_frame *frame, float scale,
                 float turn_s)
{
    picture_pass_use(&teapot->program, &frame->camera, COLOUR_SPACE_RGB);
    mesh_set_lens(frame->size, 4.4f * scale, false);
    glEnable(GL_DEPTH_TEST);
    mesh_draw(&teapot->mesh, turn_of(cycle_phase(frame->time_ns, (int)turn_s), 0.045f),
              (struct vec3){0, -0.12f, -6}, 1);
    glDisable(GL_DEPTH_TEST);
}
