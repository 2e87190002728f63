/* The commands that save what is on screen. They write the file, so the piece never has to. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/interrupt.h"
#include "commands/commands.h"
#include "media/writer.h"
#include "service/client.h"

static const struct ratio record_rate = {30, 1};
static const float longest_record_s = 86400;

struct capture {
    struct client *client;
    struct client_picture picture;
    struct video_writer writer;
    struct error error;
};

static bool begin(struct capture *capture, const char *kind, const char *path,
                  struct colour_space colour)
{
    struct error *error = &capture->error;
    interrupt_catch();
    return (capture->client = client_connect(error)) &&
           client_ask_picture(capture->client, kind, error) &&
           client_take_picture(capture->client, &capture->picture, error) &&
           video_writer_open(
               &capture->writer,
               &(struct writer_params){
                   path, {capture->picture.size, record_rate, {1, 1}, colour}, .hurry = true},
               error);
}

static int end(struct capture *capture, bool done)
{
    client_destroy(capture->client);
    done = done && video_writer_commit(&capture->writer, &capture->error);
    video_writer_close(&capture->writer);
    return done ? EXIT_SUCCESS : command_failed(&capture->error);
}

static int snapshot(const struct invocation *invocation)
{
    struct capture capture = {};
    return end(&capture,
               begin(&capture, "still", invocation->operands[0], COLOUR_SPACE_RGB) &&
                   video_writer_add(&capture.writer, capture.picture.pixels, &capture.error));
}

/* The working size may change while it records, and the file's cannot. */
static void keep_picture(const struct client_picture *picture, uint32_t *kept, struct size size)
{
    const uint32_t *pixels = (const uint32_t *)picture->pixels;
    for (int y = 0; y < size.height; y++) {
        const uint32_t *row =
            pixels + (ptrdiff_t)(y * picture->size.height / size.height) * picture->size.width;
        for (int x = 0; x < size.width; x++)
            *kept++ = row[x * picture->size.width / size.width];
    }
}

/* Each picture is written for as long as it was on screen. Ctrl-C keeps what there is. */
static bool record_frames(struct capture *capture, uint32_t *kept, int64_t count)
{
    struct error *error = &capture->error;
    int64_t start_ns = capture->picture.time_ns + NS_PER_S / record_rate.over / 2, written = 0;
    if (!client_ask_picture(capture->client, "video", error))
        return false;
    while (written < count) {
        keep_picture(&capture->picture, kept, capture->writer.size);
        if (!client_ask_picture(capture->client, "video", error) ||
            !client_take_picture(capture->client, &capture->picture, error) || interrupted())
            return interrupted() && written > 0;
        for (; written < count &&
               start_ns + video_frame_time_ns(record_rate, written) < capture->picture.time_ns;
             written++)
            if (!video_writer_add(&capture->writer, (const uint8_t *)kept, error))
                return false;
    }
    return true;
}

static int record(const struct invocation *invocation)
{
    struct capture capture = {.error = {"interrupted"}};
    float seconds;
    if (!number_parse(invocation->operands[1], &seconds) || seconds <= 0 ||
        seconds > longest_record_s)
        return usage_error(invocation, "%s: give a number of seconds, up to %.0f",
                           invocation->operands[1], longest_record_s);
    if (!begin(&capture, "video", invocation->operands[0],
               (struct colour_space){COLOUR_BT601, false}))
        return end(&capture, false);
    uint32_t *kept = checked(
        calloc((size_t)capture.writer.size.width * capture.writer.size.height, sizeof *kept));
    bool done =
        record_frames(&capture, kept, MAX(1, (int64_t)(seconds * (float)record_rate.over + 0.5f)));
    free(kept);
    return end(&capture, done);
}

const struct command snapshot_command = {
    .name = "snapshot",
    .arguments = "FILE",
    .summary = "Save the picture on screen, as a .png or .jpg",
    .min_operands = 1,
    .max_operands = 1,
    .run = snapshot,
};

const struct command record_command = {
    .name = "record",
    .arguments = "FILE SECONDS",
    .summary = "Save a video of what is on screen",
    .min_operands = 2,
    .max_operands = 2,
    .run = record,
};
