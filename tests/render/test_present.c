/* Frames of every layout, through the engine and onto screens of other shapes. */
#include <stdlib.h>

#include "render/studio.h"
#include "support/configs.h"
#include "support/testing.h"

enum { SIDE = 32, STRIDE = 80, SCREEN = 112 };

static struct config *config;
static struct studio studio;
static uint8_t screen[SCREEN][SCREEN][4];

static int open_studio(void **)
{
    struct error error;
    config = config_of("");
    return !studio_init(&studio, config, false, &error) ||
           !studio_resize(&studio, (struct size){SIDE, SIDE}, &error);
}

static int close_studio(void **)
{
    studio_finish(&studio);
    config_destroy(config);
    return 0;
}

static void present(int rotate)
{
    struct gl_target target = {};
    struct error error;
    assert_true(gl_target_resize(&target, (struct size){SCREEN, SCREEN}, &error));
    engine_present(studio.engine,
                   &(struct presentation){&target, rotate, FIT_COVER, COLOUR_SPACE_RGB});
    gl_target_read(&target, screen[0][0]);
    gl_target_finish(&target);
}

static void assert_colour(int x, int y, int red, int green, int blue)
{
    const uint8_t *pixel = screen[y][x];
    if (abs(pixel[0] - red) > 2 || abs(pixel[1] - green) > 2 || abs(pixel[2] - blue) > 2)
        fail_msg("%d %d %d, not %d %d %d", pixel[0], pixel[1], pixel[2], red, green, blue);
}

/* Red in the top left quarter, on white, in limited-range BT.709, with padded rows. */
static void step_with_red_corner(enum frame_format format)
{
    static uint8_t planes[3][SIDE][STRIDE];
    int across = format == FRAME_YUV444 ? 1 : 2,
        down = format == FRAME_YUV420 || format == FRAME_NV12 ? 2 : 1;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            bool red = x < SIDE / 2 && y < SIDE / 2;
            uint8_t chroma[] = {red ? 102 : 128, red ? 240 : 128};
            planes[0][y][format == FRAME_YUYV ? 2 * x : x] = red ? 63 : 235;
            if (format == FRAME_YUYV)
                planes[0][y][2 * x + 1] = chroma[x % 2];
            planes[1][y / down][format == FRAME_NV12 ? x : x / across] =
                chroma[format == FRAME_NV12 ? x % 2 : 0];
            planes[2][y / down][x / across] = chroma[1];
        }
    struct frame frame = {format,
                          {SIDE, SIDE},
                          {COLOUR_BT709, false},
                          {{planes[0][0], STRIDE}, {planes[1][0], STRIDE}, {planes[2][0], STRIDE}}};
    struct error error;
    assert_true(engine_step(studio.engine, &frame, 0, &error));
}

static void every_format_gives_the_same_colours_at_every_turn(void **)
{
    static const int corners[4][2] = {{9, 9}, {100, 9}, {100, 100}, {9, 100}};
    for (enum frame_format format = FRAME_YUV420; format <= FRAME_YUYV; format++)
        for (int turn = 0; turn < 4; turn++) {
            step_with_red_corner(format);
            present(90 * turn);
            for (int corner = 0; corner < 4; corner++)
                assert_colour(corners[corner][0], corners[corner][1], 255, corner == turn ? 0 : 255,
                              corner == turn ? 0 : 255);
        }
}

static void a_mosh_scaled_up_keeps_hard_edges(void **)
{
    player_press(studio.player, config->gestures, 0);
    step_with_red_corner(FRAME_YUV444);
    present(0);
    assert_colour(SCREEN / 2 - 1, 9, 255, 0, 0);
    assert_colour(SCREEN / 2, 9, 255, 255, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_colours_at_every_turn),
        cmocka_unit_test(a_mosh_scaled_up_keeps_hard_edges),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
