/* The engine over months: its memory, its frames on day 90, and what a frame may ask of GL.
 * SOAK=1 runs a million frames. */
#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/random.h"
#include "render/studio.h"
#include "support/configs.h"
#include "support/testing.h"

enum { SIDE = 32 };

#define PLAYING_INI                                                                                \
    "[trigger idle]\nidle_s = 0.3\nduration_s = 0.4\nlooks = none, glyphs, chrome, focus\n"        \
    "gesture = mosh, melt, bloom, echo, dropout, pulse\n[mosh]\nrecover_ms = 100\n"

static size_t texture_bytes, allocations;

/* Stands in front of the driver's, to count what is asked of it. */
void glTexImage2D(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                  GLint border, GLenum format, GLenum type, const void *pixels)
{
    allocations++;
    texture_bytes += (size_t)width * height * (format == GL_RGBA ? 4 : 1);
    ((typeof(&glTexImage2D))dlsym(RTLD_NEXT, "glTexImage2D"))(target, level, internal, width,
                                                              height, border, format, type, pixels);
}

static void open_studio(struct studio *studio, const struct config *config, struct size size)
{
    struct error error;
    if (!studio_init(studio, config, false, &error) || !studio_resize(studio, size, &error))
        fail_msg("%s", error.text);
}

static void draw(struct studio *studio, struct frame frame, int64_t index, int64_t start_ns)
{
    struct error error;
    frame.time_ns = start_ns + index * NS_PER_S / 30;
    if (!studio_draw(studio, &frame, COLOUR_SPACE_RGB, &error))
        fail_msg("%s", error.text);
    glFinish();
}

static uint64_t digest_of_run(int64_t start_ns)
{
    struct config *config = config_of(PLAYING_INI);
    struct studio studio;
    struct random digest = {};
    uint32_t pixels[SIDE * SIDE];
    open_studio(&studio, config, (struct size){SIDE, SIDE});
    for (int i = 0; i < 150; i++) {
        draw(&studio, (struct frame){FRAME_DEMO}, i, start_ns);
        gl_target_read(&studio.screen, (uint8_t *)pixels);
        for (size_t p = 0; p < ARRAY_LEN(pixels); p++)
            digest.state ^= random_next(&digest) + (uint64_t)pixels[p];
    }
    assert_in_range(player_played(studio.player), 6, 8);
    studio_finish(&studio);
    config_destroy(config);
    return digest.state;
}

static void day_90_has_the_same_frames_as_day_0(void **)
{
    uint64_t first = digest_of_run(0);
    assert_int_equal(digest_of_run(NS_PER_S * 90 * 86400), first);
    assert_int_not_equal(digest_of_run(NS_PER_S), first);
}

static size_t heap_bytes(void)
{
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}

/* The long run mostly rests, as a gallery does: measuring motion costs the same at any size. */
static void memory_is_flat_through_gestures_and_reloads(void **)
{
    const int cycle = getenv("SOAK") ? 10000 : 200, frames = getenv("SOAK") ? 1000000 : 1000;
    struct config *config = config_of(PLAYING_INI);
    struct studio studio;
    size_t settled = 0;
    open_studio(&studio, config, (struct size){SIDE, SIDE});
    for (int i = 1; i <= frames; i++) {
        draw(&studio, (struct frame){FRAME_DEMO}, i, 0);
        if (i % 50)
            continue;
        struct config *next = config_of(i % cycle < 150 ? PLAYING_INI : "");
        player_configure(studio.player, next);
        engine_configure(studio.engine, next);
        config_destroy(config);
        config = next;
        if (i == 2 * cycle)
            settled = heap_bytes();
    }
    print_message("%d frames, %ju gestures: heap from %zu to %zu kB\n", frames,
                  (uintmax_t)player_played(studio.player), settled / 1024, heap_bytes() / 1024);
    assert_true(heap_bytes() <= settled + (1 << 20));
    studio_finish(&studio);
    config_destroy(config);
}

static void count_pass(const char *, void *count)
{
    ++*(int *)count;
}

static int passes_at_rest_after(const char *ini)
{
    struct config *before = config_of(ini), *plain = config_of("");
    struct studio studio;
    int passes = 0;
    open_studio(&studio, before, (struct size){SIDE, SIDE});
    for (int i = 0; i < 3; i++)
        draw(&studio, (struct frame){FRAME_DEMO}, i, 0);
    player_configure(studio.player, plain);
    engine_configure(studio.engine, plain);
    pass_observe(count_pass, &passes);
    draw(&studio, (struct frame){FRAME_DEMO}, 3, 0);
    pass_observe(NULL, NULL);
    studio_finish(&studio);
    config_destroy(before);
    config_destroy(plain);
    return passes;
}

static void a_trigger_that_is_removed_costs_nothing_more(void **)
{
    assert_int_equal(passes_at_rest_after("[trigger idle]\nidle_s = 100\ngesture = echo, melt\n"),
                     passes_at_rest_after(""));
}

static void at_720p_it_fits_a_zero_and_no_frame_takes_a_texture(void **)
{
    const struct size size = {1280, 720};
    const size_t pixels = (size_t)1280 * 720;
    uint8_t *grey = checked(calloc(pixels, 1));
    struct frame frame = {
        FRAME_YUV420, size, COLOUR_SPACE_SYCC, {{grey, 1280}, {grey, 640}, {grey, 640}}};
    struct config *config = config_of("");
    struct studio studio;
    texture_bytes = 0;
    open_studio(&studio, config, size);
    draw(&studio, frame, 0, 0);
    allocations = 0;
    player_press(studio.player, config->gestures, 0);
    for (int i = 1; i < 8; i++) {
        if (i == 4)
            player_release(studio.player, i * NS_PER_S / 30);
        draw(&studio, frame, i * i, 0);
    }
    assert_int_equal(allocations, 0);

    /* Counted so far: one screen and one camera frame. A Pi has up to three screens, five camera
     * buffers, and the driver's tiled copy of each of those. */
    size_t total = texture_bytes + 2 * pixels * 4 + 9 * pixels * 3 / 2;
    print_message("%.1f MB at 720p\n", (double)total / 1e6);
    assert_in_range(total, pixels * 4 * 5, 56000000);
    studio_finish(&studio);
    config_destroy(config);
    free(grey);
}

int main(void)
{
    /* llvmpipe's threads hold on to megabytes at random, which would pass for a leak. */
    setenv("LP_NUM_THREADS", "0", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(day_90_has_the_same_frames_as_day_0),
        cmocka_unit_test(memory_is_flat_through_gestures_and_reloads),
        cmocka_unit_test(a_trigger_that_is_removed_costs_nothing_more),
        cmocka_unit_test(at_720p_it_fits_a_zero_and_no_frame_takes_a_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
