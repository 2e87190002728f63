#include <stdlib.h>
#include <string.h>

#include "base/board.h"
#include "base/clock.h"
#include "base/random.h"
#include "commands/commands.h"
#include "render/studio.h"

enum { SIZES = 5, MAX_PASSES = 48, WARM_UP_FRAMES = 4, MIN_FRAMES = 5, MARGIN = 64 };

static const int lines[SIZES] = {360, 540, 720, 900, 1080};
static const int64_t run_ns = 400 * NS_PER_MS;
static const double usable_share =
    0.75; /* of a frame's time; the rest is for the flip and for heat */

struct row {
    char name[48];
    double ms[SIZES];
};

struct bench {
    const struct config *config;
    struct studio studio;
    struct frame frame;
    uint8_t *texture;
    struct row passes[MAX_PASSES], idle, held;
    int pass_count, column;
    int64_t frames, mark_ns;
};

/* Blotches a few pixels wide, so that motion has something to measure. */
static void make_footage(struct bench *bench, struct size size)
{
    int stride = size.width + MARGIN;
    bench->texture = checked(reallocarray(bench->texture, stride, size.height));
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < stride; x++)
            bench->texture[y * stride + x] =
                96 + random_next(&(struct random){(uint64_t)(y / 6) << 16 | x / 6}) % 64;
    bench->frame = (struct frame){FRAME_YUV420, size, COLOUR_SPACE_SYCC, .from_camera = true};
    for (int i = 0; i < 3; i++)
        bench->frame.planes[i] = (struct frame_plane){bench->texture, stride};
}

static void on_pass(const char *name, void *user)
{
    struct bench *bench = user;
    glFinish();
    int row = 0;
    while (row < bench->pass_count && strcmp(bench->passes[row].name, name) != 0)
        row++;
    if (row == MAX_PASSES)
        return;
    text_format(bench->passes[row].name, sizeof bench->passes->name, "%s", name);
    bench->pass_count = MAX(bench->pass_count, row + 1);
    bench->passes[row].ms[bench->column] += ns_to_seconds(clock_now_ns() - bench->mark_ns) * 1000;
    bench->mark_ns = clock_now_ns();
}

static bool draw(struct bench *bench, struct error *error)
{
    bench->frame.time_ns = ++bench->frames * NS_PER_S / 30;
    bench->frame.planes[0].data =
        bench->texture + labs((long)(bench->frames * 4 % (2L * MARGIN)) - MARGIN);
    bench->mark_ns = clock_now_ns();
    bool drawn = studio_draw(&bench->studio, &bench->frame, COLOUR_SPACE_RGB, error);
    glFinish();
    return drawn;
}

/* The mean time of a frame in ms. Returns how many were drawn, or zero on failure. */
static int time_frames(struct bench *bench, bool each_pass, double *ms, struct error *error)
{
    for (int i = 0; i < WARM_UP_FRAMES; i++)
        if (!draw(bench, error))
            return 0;
    int count = 0;
    int64_t start_ns = clock_now_ns();
    pass_observe(each_pass ? on_pass : NULL, bench);
    for (; count < MIN_FRAMES || clock_now_ns() - start_ns < run_ns; count++)
        draw(bench, error);
    pass_observe(NULL, NULL);
    *ms = ns_to_seconds(clock_now_ns() - start_ns) * 1000 / count;
    return count;
}

static bool time_size(struct bench *bench, const struct gesture *gesture, struct error *error)
{
    int column = bench->column, count;
    struct size size = {lines[column] * 16 / 9, lines[column]};
    double ignored;
    make_footage(bench, size);
    player_release(bench->studio.player, bench->frame.time_ns);
    if (!studio_resize(&bench->studio, size, error) ||
        !time_frames(bench, false, &bench->idle.ms[column], error))
        return false;
    player_press(bench->studio.player, gesture, bench->frame.time_ns);
    if (!time_frames(bench, false, &bench->held.ms[column], error) ||
        !(count = time_frames(bench, true, &ignored, error)))
        return false;
    for (int row = 0; row < bench->pass_count; row++)
        bench->passes[row].ms[column] /= count;
    return true;
}

static void print_row(const struct row *row, int columns)
{
    printf("| %-22.*s |", (int)strcspn(row->name, "."), row->name);
    for (int column = 0; column < columns; column++)
        printf(" %9.2f |", row->ms[column]);
    putchar('\n');
}

static void print_report(const struct bench *bench, int columns)
{
    char board[BOARD_NAME_CAPACITY], size[16];
    board_name(board);
    printf("moshbox %s\nboard: %s\nrenderer: %s\n\n| %-22s |", MOSHBOX_VERSION, board,
           gl_renderer_name(), "measured ms a frame");
    for (int column = 0; column < columns; column++) {
        text_format(size, sizeof size, "%dx%d", lines[column] * 16 / 9, lines[column]);
        printf(" %9s |", size);
    }
    printf("\n|------------------------|");
    for (int column = 0; column < columns; column++)
        printf("----------:|");
    putchar('\n');
    for (int row = 0; row < bench->pass_count; row++)
        print_row(&bench->passes[row], columns);
    print_row(&bench->held, columns);
    print_row(&bench->idle, columns);

    float fps = bench->config->settings.camera.fps;
    int best = 0;
    while (best + 1 < columns && bench->held.ms[best + 1] <= usable_share * 1000 / fps)
        best++;
    printf("\nEach pass is waited for on its own, and the first includes an upload of the frame.\n"
           "recommended: size = %dx%d, %s %g frames a second\n",
           lines[best] * 16 / 9, lines[best],
           bench->held.ms[best] <= usable_share * 1000 / fps ? "for"
                                                             : "though even that is too slow for",
           fps);
}

static int run(const struct invocation *invocation)
{
    struct config *config = invocation_load_config(invocation);
    if (!config)
        return EXIT_FAILURE;
    config->trigger_count = 0;
    struct error error;
    const struct gesture *gesture = config_need_gesture(
        config, invocation->operand_count ? invocation->operands[0] : "mosh", &error);
    struct bench bench = {config, .idle.name = "whole frame, idle"};
    if (gesture && studio_init(&bench.studio, config, true, &error)) {
        text_format(bench.held.name, sizeof bench.held.name, "whole frame, %s", gesture->name);
        while (bench.column < SIZES && time_size(&bench, gesture, &error))
            bench.column++;
    }
    if (bench.column > 0)
        print_report(&bench, bench.column);
    if (bench.column > 0 && bench.column < SIZES)
        printf("larger sizes: %s\n", error.text);
    studio_finish(&bench.studio);
    free(bench.texture);
    config_destroy(config);
    return bench.column > 0 ? EXIT_SUCCESS : command_failed(&error);
}

const struct command bench_command = {
    .name = "bench",
    .arguments = "[GESTURE]",
    .summary = "Time each pass on this GPU, and recommend a size",
    .help = "\nStop the service first, or the two will share the GPU.\n",
    .takes_settings = true,
    .max_operands = 1,
    .run = run,
};
