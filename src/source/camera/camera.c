/* One run of a camera, from finding it to losing it. */
#include <pthread.h>
#include <string.h>

#include "base/access.h"
#include "base/clock.h"
#include "settings/options.h"
#include "source/camera/mjpeg.h"
#include "source/camera/plan.h"

enum { MAX_CAMERAS = 16, MAX_FORMATS = 256, BUFFERS = 5, POLL_MS = 20 };

static const int64_t first_frame_ns = 5 * NS_PER_S, stall_ns = 1500 * NS_PER_MS;

/* A run waits for the one before to let go of the camera. The lock also covers the two below. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static uint32_t last_pool;
static bool controls_refused;

struct run {
    struct source *source;
    const struct camera_settings *settings;
    struct libcam_name name;
    struct libcam *camera;
    struct libcam_stream stream;
    int format; /* enum camera_format */
    bool webcam;
    struct mjpeg mjpeg;
    struct libcam_controls unsent;
    unsigned queued;
    int latest; /* the buffer that last came back */
    bool locked;
    int64_t start_ns, frame_ns, due_ns;
};

static bool find(const char *wanted, struct libcam_name *found, struct error *error)
{
    struct libcam_name names[MAX_CAMERAS];
    int count = libcam_list(names, MAX_CAMERAS), best = -1;
    bool any = strcmp(wanted, "auto") == 0;
    for (int i = count - 1; i >= 0; i--)
        if (any ? best < 0 || !strstr(names[i].id, "usb") || strstr(names[best].id, "usb")
                : !strcmp(wanted, names[i].id) || !strcasecmp(wanted, names[i].model))
            best = i;
    if (best >= 0) {
        *found = names[best];
        return true;
    }
    if (!access_check("/dev/media*", error))
        return false;
    if (any)
        return error_set(error, "no camera is connected");
    error_set(error, "%s is neither a file nor a connected camera", wanted);
    for (int i = 0; i < count; i++)
        text_append(error->text, sizeof error->text, "%s %s (%s)", i ? "," : "; there is",
                    names[i].model, names[i].id);
    return false;
}

static bool start(struct run *run, const struct source_params *params, struct error *error)
{
    struct libcam_format formats[MAX_FORMATS];
    struct camera_plan plan;
    if (!(run->camera = libcam_open(run->name.id, error)) ||
        !plan_formats(&plan, formats, libcam_formats(run->camera, formats, MAX_FORMATS), params,
                      error))
        return false;
    run->webcam = !*plan.sensor.name;
    run->stream = (struct libcam_stream){plan.picture, BUFFERS};
    if (!controls_refused)
        run->unsent = plan_controls(run->settings, run->webcam);
    if (!libcam_start(run->camera, &run->stream, run->webcam ? NULL : &plan.sensor, &run->unsent,
                      error))
        return false;

    const struct libcam_format *granted = &run->stream.format;
    run->format = word_index(option_find("camera", "format")->words, granted->name);
    if (run->format < 1 || run->stream.buffer_count > SOURCE_MAX_SLOTS)
        return error_set(error, "it gives %s, which moshbox cannot read", granted->name);
    error_set(error, "%s, %dx%d %s", run->name.model, granted->size.width, granted->size.height,
              granted->name);
    if (!run->webcam)
        text_append(error->text, sizeof error->text, " from its %dx%d mode", plan.sensor.size.width,
                    plan.sensor.size.height);
    source_describe(run->source, error, !run->webcam && !run->settings->size.width);
    last_pool = last_pool % UINT16_MAX + 1;
    run->start_ns = clock_now_ns();
    return true;
}

/* The first controls go in a request as well, as some versions ignore some of them at the start. */
static bool queue_free_buffers(struct run *run)
{
    for (int i = 0; i < run->stream.buffer_count; i++) {
        if (run->queued >> i & 1 || source_slot_is_busy(run->source, i))
            continue;
        if (!libcam_queue(run->camera, i, &run->unsent))
            return false;
        run->unsent.count = 0;
        run->queued |= 1U << i;
    }
    return true;
}

static bool measure(struct libcam_control *control, void *user)
{
    struct run *run = user;
    return libcam_metadata(run->camera, run->latest, control);
}

/* A webcam cannot be told its rate, so frames beyond it are dropped. */
static bool is_due(struct run *run, int64_t now_ns)
{
    int64_t period_ns = seconds_to_ns(1 / run->settings->fps);
    if (run->webcam && now_ns < run->due_ns - period_ns / 2)
        return false;
    run->due_ns = MAX(run->due_ns, now_ns - 2 * period_ns) + period_ns;
    return true;
}

static void take_frame(struct run *run, struct frame *frame, size_t length)
{
    static const enum frame_format formats[] = {[FORMAT_YUV420] = FRAME_YUV420,
                                                [FORMAT_NV12] = FRAME_NV12,
                                                [FORMAT_YUYV] = FRAME_YUYV,
                                                [FORMAT_MJPEG] = FRAME_YUV422};
    int64_t now_ns = clock_now_ns();
    run->latest = frame->buffer;
    if (!run->locked && now_ns - run->start_ns >= seconds_to_ns(run->settings->settle_s)) {
        run->unsent = plan_locks(run->settings, measure, run);
        run->locked = true;
    }
    frame->format = formats[run->format];
    frame->pool = last_pool;
    if (!is_due(run, now_ns) ||
        (run->format == FORMAT_MJPEG && !mjpeg_decode(&run->mjpeg, frame, length)))
        return;
    run->frame_ns = now_ns;
    source_post(run->source, frame);
}

static void capture(struct run *run, struct error *error)
{
    int64_t patience_ns = stall_ns + seconds_to_ns(2 / run->settings->fps);
    while (source_wait_until(run->source, 0)) {
        struct frame frame;
        size_t length;
        enum libcam_result result = queue_free_buffers(run)
                                        ? libcam_wait(run->camera, POLL_MS, &frame, &length)
                                        : LIBCAM_LOST;
        if (result == LIBCAM_FRAME || result == LIBCAM_SPOILT)
            run->queued &= ~(1U << frame.buffer);
        if (result == LIBCAM_FRAME)
            take_frame(run, &frame, length);

        int64_t deadline_ns =
            run->frame_ns ? run->frame_ns + patience_ns : run->start_ns + first_frame_ns;
        if (result == LIBCAM_LOST || (result != LIBCAM_FRAME && clock_now_ns() > deadline_ns) ||
            clock_now_ns() > deadline_ns + patience_ns) {
            /* A webcam that lacks an exposure mode cancels the request that asks for it. */
            controls_refused =
                run->webcam && result == LIBCAM_LOST && !run->frame_ns && !controls_refused;
            error_set(error, "%s: it has stopped sending frames; check its cable", run->name.model);
            return;
        }
    }
}

void produce_camera(struct source *source, const struct source_params *params)
{
    struct run run = {.source = source, .settings = &params->settings};
    struct error error = {};
    pthread_mutex_lock(&turn);
    if (source_wait_until(source, 0) && find(params->settings.source, &run.name, &error)) {
        if (start(&run, params, &error))
            capture(&run, &error);
        else
            error_set(&error, "%s: %s", run.name.model, error.text);
    }
    source_retire(source, &error);
    libcam_close(run.camera);
    mjpeg_finish(&run.mjpeg);
    pthread_mutex_unlock(&turn);
}
