#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "commands/commands.h"
#include "media/flo.h"
#include "media/reader.h"
#include "media/writer.h"
#include "play/script.h"
#include "render/studio.h"
#include "source/slides.h"

static const struct size demo_size = {1280, 720};
static const float demo_s = 10;

struct render {
    const char *input, *output, *flow_folder;
    struct config *config;
    struct script script;
    int64_t length_ns;
    struct video_reader reader; /* only its format, for the demo */
    struct video_writer writer;
    struct studio studio;
    struct slides *slides;
    uint8_t *in, *out;
    int64_t frames, shown_ns;
};

static bool is_demo(const struct render *render)
{
    return strcmp(render->input, "demo") == 0;
}

static bool read_plays(struct render *render, const struct invocation *invocation,
                       struct press *presses, struct error *error)
{
    bool automatic = false;
    render->script.presses = presses;
    if (!invocation_option(invocation, 'p'))
        press_parse(&presses[render->script.count++], "mosh", render->config, error);
    for (int i = 0; i < invocation->option_count; i++) {
        const char *text = invocation->options[i].value;
        if (invocation->options[i].letter != 'p' || strcmp(text, "none") == 0)
            continue;
        if (strcmp(text, "auto") == 0)
            automatic = true;
        else if (!press_parse(&presses[render->script.count++], text, render->config, error))
            return error_set(error, "--play %s: %s", text, error->text);
    }
    if (!automatic)
        render->config->trigger_count = 0;
    return true;
}

static bool open_input(struct render *render, struct error *error)
{
    struct stat input, output;
    if (is_demo(render)) {
        int millihertz = (int)lroundf(render->config->settings.camera.fps * 1000);
        render->reader.format =
            (struct video_format){demo_size,
                                  millihertz % 1000 ? (struct ratio){millihertz, 1000}
                                                    : (struct ratio){millihertz / 1000, 1},
                                  {1, 1},
                                  {COLOUR_BT601, false}};
        return true;
    }
    if (!video_reader_open(&render->reader, &(struct reader_params){render->input}, error))
        return false;
    bool exists = strcmp(render->output, "-") ? stat(render->output, &output) == 0
                                              : fstat(STDOUT_FILENO, &output) == 0;
    if (exists && fstat(fileno(render->reader.file), &input) == 0 && S_ISREG(input.st_mode) &&
        input.st_dev == output.st_dev && input.st_ino == output.st_ino)
        return error_set(error, "%s: is the input; name another file to write", render->output);
    render->in = checked(malloc(video_frame_bytes(render->reader.format.size)));
    return true;
}

static bool open_output(struct render *render, struct error *error)
{
    struct writer_params params = {
        .path = render->output,
        .format = render->reader.format,
        .sound = render->reader.has_sound ? render->reader.file : NULL,
        .copy_sound = !strcasecmp(path_extension(render->input), path_extension(render->output)),
    };
    if (render->config->settings.picture.size.width)
        params.format.size = render->config->settings.picture.size;
    if (render->flow_folder && mkdir(render->flow_folder, 0777) != 0 && errno != EEXIST)
        return error_set(error, "%s: %m", render->flow_folder);
    render->out = checked(calloc((size_t)params.format.size.width * params.format.size.height, 4));
    return video_writer_open(&render->writer, &params, error);
}

static bool open_engine(struct render *render, struct error *error)
{
    if (!studio_init(&render->studio, render->config, false, error))
        return false;
    struct engine *engine = render->studio.engine;
    if (engine_fault_count(engine) > 0)
        return error_set(error, "%s", engine_fault(engine, 0));
    for (int i = 0; i < render->script.count; i++)
        engine_prepare(engine, render->script.presses[i].gesture);
    if (render->flow_folder)
        engine_always_measure(engine);
    render->slides = slides_create(render->config->settings.mosh.seed);
    return studio_resize(&render->studio, render->writer.size, error);
}

static enum read_result next_frame(struct render *render, struct frame *frame, struct error *error)
{
    int64_t time_ns = video_frame_time_ns(render->reader.format.rate, render->frames);
    if (render->frames > 0 && time_ns + NS_PER_US >= render->length_ns)
        return READ_END;
    *frame = (struct frame){.format = FRAME_DEMO, .time_ns = time_ns};
    return is_demo(render) ? READ_FRAME
                           : video_reader_next(&render->reader, render->in, frame, error);
}

static void show_progress(struct render *render)
{
    int64_t now_ns = clock_now_ns(), total = render->reader.frame_count;
    if (now_ns - render->shown_ns < NS_PER_S / 5 || !isatty(STDERR_FILENO))
        return;
    double limit = ceil(ns_to_seconds(render->length_ns) * render->reader.format.rate.over /
                        render->reader.format.rate.under);
    if (render->length_ns != INT64_MAX && (!total || limit < (double)total))
        total = (int64_t)limit;
    render->shown_ns = now_ns;
    fprintf(stderr, "\rframe %jd", (intmax_t)render->frames);
    if (total >= render->frames)
        fprintf(stderr, " of %jd (%jd%%)", (intmax_t)total,
                (intmax_t)(100 * render->frames / total));
    fputs("\033[K", stderr);
}

/* While the GPU draws one frame, the one before is written and the one after is read. */
static bool render_frames(struct render *render, struct error *error)
{
    struct studio *studio = &render->studio;
    struct frame frame;
    enum read_result result = next_frame(render, &frame, error);
    while (result == READ_FRAME && !interrupted()) {
        int64_t index = render->frames++;
        slides_serve_all(render->slides, studio->engine);
        script_play(&render->script, studio->player, frame.time_ns);
        if (!studio_draw(studio, &frame, render->reader.format.colour, error) ||
            (index > 0 && !video_writer_add(&render->writer, render->out, error)))
            return false;
        result = next_frame(render, &frame, error);
        gl_target_read(&studio->screen, render->out);
        if (render->flow_folder && index > 0 &&
            !flo_write(render->flow_folder, index, engine_read_flow(studio->engine),
                       studio->screen.size, error))
            return false;
        show_progress(render);
    }
    return result == READ_END && !interrupted() &&
           video_writer_add(&render->writer, render->out, error) &&
           video_writer_commit(&render->writer, error);
}

static int render_all(struct render *render)
{
    struct error error;
    interrupt_catch();
    bool done = open_input(render, &error) && open_output(render, &error) &&
                open_engine(render, &error) && render_frames(render, &error);
    if (render->shown_ns)
        fputs("\r\033[K", stderr);
    if (!done && interrupted())
        log_error("interrupted; %s is as it was", render->output);
    else if (!done)
        log_error("%s", error.text);

    slides_destroy(render->slides);
    studio_finish(&render->studio);
    video_writer_close(&render->writer);
    video_reader_close(&render->reader);
    free(render->in);
    free(render->out);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(const struct invocation *invocation)
{
    const struct given_option *flow = invocation_option(invocation, 'f');
    const struct given_option *length = invocation_option(invocation, 's');
    struct render render = {.input = invocation->operands[0],
                            .output = invocation->operands[1],
                            .flow_folder = flow ? flow->value : NULL};
    float seconds = demo_s;
    if (length && (!number_parse(length->value, &seconds) || seconds <= 0 || seconds > 1e7f))
        return usage_error(invocation, "--seconds %s: give a number above 0", length->value);
    if (strcmp(render.output, "-") == 0 && isatty(STDOUT_FILENO))
        return usage_error(invocation, "- writes video to standard output, which is a terminal");
    render.length_ns = length || is_demo(&render) ? seconds_to_ns(seconds) : INT64_MAX;
    if (!(render.config = invocation_load_config(invocation)))
        return EXIT_FAILURE;

    struct error error;
    struct press *presses = checked(calloc(invocation->option_count + 1, sizeof *presses));
    int status = read_plays(&render, invocation, presses, &error)
                     ? render_all(&render)
                     : usage_error(invocation, "%s", error.text);
    free(presses);
    config_destroy(render.config);
    return status;
}

const struct command render_command = {
    .name = "render",
    .arguments = "INPUT OUTPUT [--play GESTURE@START[-END]]... [--flow DIR] [--seconds N]",
    .summary = "Mosh a video file, as the installation would",
    .help = "  --play GESTURE@START[-END]\n"
            "                           holds a gesture between those seconds; may be repeated.\n"
            "                           `none` plays nothing, and `auto` runs the INI's presence\n"
            "                           and timer triggers. By default mosh is held throughout\n"
            "  --flow DIR               writes the measured motion as 000001.flo and so on\n"
            "  --seconds N              stops after that long; the demo lasts 10 by default\n\n"
            "INPUT may be `demo`. OUTPUT's extension picks its format. Either may be -, for Y4M\n"
            "on a pipe.\n",
    .takes_settings = true,
    .min_operands = 2,
    .max_operands = 2,
    .options = (const struct option[]){{"play", required_argument, NULL, 'p'},
                                       {"flow", required_argument, NULL, 'f'},
                                       {"seconds", required_argument, NULL, 's'},
                                       {}},
    .run = run,
};
