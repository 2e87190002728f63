/* The two sources that stand in for a camera, each at its own pace. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "media/reader.h"
#include "source/producer.h"

/* After a hold-up it carries on from now, and does not rush to catch up. */
static bool wait_for_frame(struct source *source, int64_t *due_ns, int64_t period_ns)
{
    *due_ns = MAX(*due_ns + period_ns, clock_now_ns() - period_ns);
    return source_wait_until(source, *due_ns);
}

void produce_demo(struct source *source, const struct source_params *params)
{
    struct error detail = {"the demo scene"};
    source_describe(source, &detail, false);
    for (int64_t due_ns = 0;
         wait_for_frame(source, &due_ns, seconds_to_ns(1 / params->settings.fps));)
        source_post(source,
                    &(struct frame){.format = FRAME_DEMO, .buffer = source_free_slot(source)});
    source_retire(source, &detail);
}

/* True if it reached the end, and should be played again. */
static bool play_once(struct source *source, struct video_reader *reader, uint8_t **slots,
                      int64_t *due_ns, struct error *error)
{
    for (;;) {
        struct frame frame;
        int slot = source_free_slot(source);
        slots[slot] = checked(realloc(slots[slot], video_frame_bytes(reader->format.size)));
        enum read_result result = video_reader_next(reader, slots[slot], &frame, error);
        if (result != READ_FRAME)
            return result == READ_END;
        if (!wait_for_frame(source, due_ns,
                            MAX(video_frame_time_ns(reader->format.rate, 1), 4 * NS_PER_MS)))
            return false;
        frame.buffer = slot;
        source_post(source, &frame);
    }
}

void produce_file(struct source *source, const struct source_params *params)
{
    const char *path = params->settings.source;
    uint8_t *slots[SOURCE_MAX_SLOTS] = {};
    struct video_reader reader;
    struct error error;
    struct stat status;
    int64_t due_ns = 0;
    bool again = (stat(path, &status) == 0 && S_ISREG(status.st_mode)) ||
                 error_set(&error, "%s: is not a regular file", path);
    while (again && video_reader_open(
                        &reader, &(struct reader_params){path, true, params->max_side}, &error)) {
        error_set(&error, "%s, %dx%d", path, reader.format.size.width, reader.format.size.height);
        source_describe(source, &error, false);
        again = play_once(source, &reader, slots, &due_ns, &error);
        video_reader_close(&reader);
    }
    source_retire(source, &error);
    for (int i = 0; i < SOURCE_MAX_SLOTS; i++)
        free(slots[i]);
}
