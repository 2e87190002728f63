#include "render/scene/cubes.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/random.h"

enum { CUBES = 25, VIEW_S = 3, CYCLE_S = 120 };

static const struct view {
    float yaw, pitch, distance, zoom;
    struct vec3 above, below; /* the sky */
} views[] = {
    {0.00f, 0.06f, 9.5f, 2.3f, {0.05f, 0.09f, 0.30f}, {0.85f, 0.42f, 0.30f}},
    {0.30f, 0.20f, 9.0f, 1.9f, {0.02f, 0.30f, 0.32f}, {0.03f, 0.06f, 0.12f}},
    {0.55f, -0.03f, 7.5f, 2.4f, {0.45f, 0.12f, 0.42f}, {0.10f, 0.05f, 0.22f}},
    {0.80f, 0.11f, 8.0f, 2.0f, {0.70f, 0.62f, 0.45f}, {0.20f, 0.24f, 0.34f}},
};

static const struct vec3 paints[] = {{0.95f, 0.30f, 0.22f}, {1.00f, 0.76f, 0.20f},
                                     {0.20f, 0.72f, 0.62f}, {0.28f, 0.48f, 0.95f},
                                     {0.93f, 0.90f, 0.84f}, {0.88f, 0.40f, 0.72f}};

struct cube {
    struct vec3 place, paint;
    struct turn turn;
    float scale;
};

bool cubes_init(struct cubes *cubes, struct error *error)
{
    static const float corners[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    struct vertex vertices[36];
    for (int i = 0; i < 36; i++) {
        int face = i / 6;
        struct turn side =
            face < 4 ? turn_of((float)face / 4, 0) : turn_of(0, face == 4 ? 0.25f : -0.25f);
        vertices[i] = (struct vertex){
            turned(side, (struct vec3){corners[i % 6][0], corners[i % 6][1], 1}), side.z};
    }
    mesh_init(&cubes->mesh, vertices, ARRAY_LEN(vertices));
    return gl_program_init(&cubes->sky, &SHADER("scene/sky.frag"), error) &&
           gl_program_init(&cubes->cube, &SHADER("scene/cube.frag", .vertex = "mesh.vert"), error);
}

void cubes_finish(struct cubes *cubes)
{
    gl_program_finish(&cubes->sky);
    gl_program_finish(&cubes->cube);
    mesh_finish(&cubes->mesh);
}

/* One large cube, and two rings of twelve that never touch. Every speed is a whole number of turns
 * a cycle, so the scene repeats without a jump. */
static struct cube place_cube(int index, float phase, struct turn eye, float distance)
{
    struct random random = {(uint64_t)index};
    bool inner = index % 2;
    float angle = TURN * ((float)index / (CUBES - 1) + phase * (inner ? 9.0f : -5.0f));
    float radius = index == 0 ? 0 : inner ? 2.9f : 4.7f;
    float height = index == 0 ? 0 : 1.3f * sinf(TURN * (random_unit(&random) + phase * 12));
    float spin = (float)(8 + random_next(&random) % 12),
          tumble = (float)(5 + random_next(&random) % 9);
    struct vec3 place =
        turned(eye, (struct vec3){radius * cosf(angle), height, radius * sinf(angle)});
    place.z -= distance;
    return (struct cube){
        .place = place,
        .paint = paints[(index + index / 6) % ARRAY_LEN(paints)],
        .turn = turn_after(eye, turn_of(random_unit(&random) + phase * spin,
                                        random_unit(&random) + phase * tumble)),
        .scale = index == 0 ? 1.15f
                 : inner    ? 0.42f
                            : 0.58f,
    };
}

static float distance_squared(const struct cube *cube)
{
    return cube->place.x * cube->place.x + cube->place.y * cube->place.y +
           cube->place.z * cube->place.z;
}

static int farthest_first(const void *a, const void *b)
{
    return (distance_squared(a) < distance_squared(b)) -
           (distance_squared(a) > distance_squared(b));
}

void cubes_draw(const struct cubes *cubes, const struct gl_target *target, GLuint noise,
                int64_t time_ns)
{
    const struct view *view = &views[time_ns / (VIEW_S * NS_PER_S) % (int)ARRAY_LEN(views)];
    float phase = cycle_phase(time_ns, CYCLE_S), drift = cycle_phase(time_ns, VIEW_S);
    pass_begin(&cubes->sky, target);
    pass_texture("u_noise", noise, GL_LINEAR);
    pass_vec3("u_above", view->above.x, view->above.y, view->above.z);
    pass_vec3("u_below", view->below.x, view->below.y, view->below.z);
    pass_float("u_drift", view->yaw);
    pass_draw();

    struct cube sorted[CUBES];
    for (int i = 0; i < CUBES; i++)
        sorted[i] =
            place_cube(i, phase, turn_of(view->yaw + 0.02f * drift, view->pitch), view->distance);
    qsort(sorted, CUBES, sizeof *sorted, farthest_first); /* in place of a depth buffer */

    pass_use(&cubes->cube);
    pass_texture("u_noise", noise, GL_LINEAR);
    pass_float("u_centre", view->distance);
    mesh_set_lens(target->size, view->zoom, true);
    for (const struct cube *cube = sorted; cube < sorted + CUBES; cube++) {
        pass_vec3("u_paint", cube->paint.x, cube->paint.y, cube->paint.z);
        mesh_draw(&cubes->mesh, cube->turn, cube->place, cube->scale);
    }
}
