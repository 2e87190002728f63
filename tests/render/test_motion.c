/* The motion shaders loop on a software renderer, and are written out on a Pi. The other tests and
 * the score run the first form, so this holds the second to the same result. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "render/studio.h"
#include "support/configs.h"
#include "support/testing.h"

enum { CELLS = 80 * 45, FRAMES = 8 };

static void measure_demo(bool written_out, struct flow_vector vectors[CELLS])
{
    struct config *config = config_of("");
    struct studio studio;
    struct error error;
    assert_true(studio_init(&studio, config, written_out, &error));
    assert_int_equal(gl_programs_deferred(), !written_out);
    assert_true(studio_resize(&studio, (struct size){640, 360}, &error));
    engine_always_measure(studio.engine);
    for (int i = 0; i < FRAMES; i++) {
        struct frame frame = {FRAME_DEMO, .time_ns = i * NS_PER_S / 30};
        assert_true(studio_draw(&studio, &frame, COLOUR_SPACE_RGB, &error));
    }
    struct flow flow = engine_read_flow(studio.engine);
    assert_int_equal(flow.cells.width * flow.cells.height, CELLS);
    memcpy(vectors, flow.vectors, CELLS * sizeof *vectors);
    studio_finish(&studio);
    config_destroy(config);
}

/* Sums in another order round differently, which may tip a close choice here and there. */
static void both_forms_measure_the_same_field(void **)
{
    static struct flow_vector looped[CELLS], written_out[CELLS];
    int moving = 0, different = 0;
    measure_demo(false, looped);
    measure_demo(true, written_out);
    for (int i = 0; i < CELLS; i++) {
        moving += hypotf(looped[i].x, looped[i].y) > 1;
        different += hypotf(looped[i].x - written_out[i].x, looped[i].y - written_out[i].y) > 0.1f;
    }
    assert_in_range(moving, CELLS / 10, CELLS);
    assert_in_range(different, 0, CELLS / 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_forms_measure_the_same_field)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
