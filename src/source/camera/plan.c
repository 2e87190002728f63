#include "source/camera/plan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "settings/options.h"

/* libcamera's values. */
enum { MODE_MANUAL = 1, AF_MANUAL = 0, AF_CONTINUOUS = 2, FLICKER_MANUAL = 1, DENOISE_MINIMAL = 3 };

enum { WIDEST_MODE = 2400, TALLEST_PICTURE = 1080, USB2_PIXELS = 800 * 600 };

/* In the order of enum camera_format, which is also best first. */
static const char *const usable[] = {"auto", "YUV420", "NV12", "YUYV", "MJPEG", NULL};

/* Bayer formats are named like SRGGB10_CSI2P, and a monochrome sensor's like R10_CSI2P. */
static bool is_raw(const struct libcam_format *format)
{
    return *format->name == 'S' || (*format->name == 'R' && isdigit(format->name[1]));
}

static double shape_of(struct size size)
{
    return (double)size.width / size.height;
}

static int bit_depth(const struct libcam_format *format)
{
    return (int)strtol(format->name + strcspn(format->name, "0123456789"), NULL, 10);
}

/* Left alone, libcamera picks a mode by size, and that is usually a crop. The whole sensor, binned
 * by two, sees the whole room, and gathers the most light. */
static const struct libcam_format *full_view_mode(const struct libcam_format *offered, int count)
{
    const struct libcam_format *full = NULL, *best = NULL;
    double lowest = INFINITY;
    for (const struct libcam_format *f = offered; f < offered + count; f++)
        if (is_raw(f) &&
            (!full || f->size.width * f->size.height > full->size.width * full->size.height))
            full = f;
    for (const struct libcam_format *f = offered; full && f < offered + count; f++) {
        double cost = abs(f->size.width - MIN(full->size.width / 2, WIDEST_MODE)) +
                      1e4 * fabs(shape_of(f->size) - shape_of(full->size)) +
                      0.1 * abs(bit_depth(f) - 10);
        if (is_raw(f) && cost < lowest) {
            lowest = cost;
            best = f;
        }
    }
    return best;
}

/* The camera crops to the shape asked for, so a portrait screen asks for all of it. */
static struct size picture_size(struct size sensor, const struct source_params *params)
{
    struct size size = params->settings.size, wanted = params->wanted;
    if (!size.width && !params->whole_view && shape_of(wanted) >= shape_of(sensor))
        size = wanted;
    else if (!size.width)
        size =
            size_with_lines(sensor, MIN(MIN(wanted.width, wanted.height) * 4 / 3, TALLEST_PICTURE));
    struct size limit = {MIN(sensor.width, params->max_side), MIN(sensor.height, params->max_side)};
    if (size.width > limit.width || size.height > limit.height) {
        struct rect fitted = size_contain(size, limit);
        size = (struct size){fitted.width, fitted.height};
    }
    return (struct size){size.width & ~7, size.height & ~3}; /* or a Pi 3 copies it on the CPU */
}

static const struct libcam_format *webcam_format(const struct libcam_format *offered, int count,
                                                 const struct source_params *params)
{
    const struct camera_settings *settings = &params->settings;
    struct size wanted = settings->size.width ? settings->size : (struct size){1280, 720};
    const struct libcam_format *best = NULL;
    double lowest = INFINITY;
    for (const struct libcam_format *f = offered; f < offered + count; f++) {
        int rank = word_index(usable, f->name);
        if (rank < 1 || (settings->format && rank != settings->format) ||
            MAX(f->size.width, f->size.height) > params->max_side)
            continue;
        /* USB 2 carries large uncompressed pictures at only a few frames a second. */
        bool slow = rank != FORMAT_MJPEG && f->size.width * f->size.height > USB2_PIXELS;
        double cost = fabs(log((double)f->size.width / wanted.width)) +
                      fabs(log((double)f->size.height / wanted.height)) + 0.001 * rank +
                      slow * (settings->size.width ? 0.01 : 10);
        if (cost < lowest) {
            lowest = cost;
            best = f;
        }
    }
    return best;
}

bool plan_formats(struct camera_plan *plan, const struct libcam_format *offered, int count,
                  const struct source_params *params, struct error *error)
{
    int format = params->settings.format;
    const struct libcam_format *sensor = full_view_mode(offered, count);
    const struct libcam_format *picture = sensor ? NULL : webcam_format(offered, count, params);
    if (sensor ? format == FORMAT_MJPEG : !picture)
        return error_set(error, "it does not offer %s",
                         format ? usable[format] : "YUV420, NV12, YUYV or MJPEG");
    *plan = (struct camera_plan){};
    if (picture) {
        plan->picture = *picture;
        return true;
    }
    plan->sensor = *sensor;
    plan->picture.size = picture_size(sensor->size, params);
    text_format(plan->picture.name, sizeof plan->picture.name, "%s",
                usable[format ? format : FORMAT_YUV420]);
    return true;
}

static void add(struct libcam_controls *controls, const char *name, double value)
{
    controls->list[controls->count++] = (struct libcam_control){name, 1, {value}};
}

static void add_pair(struct libcam_controls *controls, const char *name, double first,
                     double second)
{
    controls->list[controls->count++] = (struct libcam_control){name, 2, {first, second}};
}

/* Before libcamera 0.5 the first of these decides; from then on, the other two. */
static void add_exposure_mode(struct libcam_controls *controls, bool manual)
{
    add(controls, "AeEnable", !manual);
    add(controls, "ExposureTimeMode", manual ? MODE_MANUAL : 0);
    add(controls, "AnalogueGainMode", manual ? MODE_MANUAL : 0);
}

struct libcam_controls plan_controls(const struct camera_settings *settings, bool webcam)
{
    struct libcam_controls controls = {};
    add_pair(&controls, "FrameDurationLimits", 1e6 / settings->fps, 1e6 / settings->fps);
    add(&controls, "NoiseReductionMode", DENOISE_MINIMAL);
    add(&controls, "ExposureValue", settings->ev);
    /* A webcam remembers a manual exposure from its last use. */
    if (settings->exposure == CONTROL_MANUAL || webcam)
        add_exposure_mode(&controls, settings->exposure == CONTROL_MANUAL);
    if (settings->exposure == CONTROL_MANUAL) {
        add(&controls, "ExposureTime", settings->shutter_ms * 1000);
        add(&controls, "AnalogueGain", settings->gain);
    }
    if (settings->white_balance == CONTROL_MANUAL) {
        add(&controls, "AwbEnable", false);
        add_pair(&controls, "ColourGains", settings->red_gain, settings->blue_gain);
    }
    add(&controls, "AfMode", settings->focus == CONTROL_MANUAL ? AF_MANUAL : AF_CONTINUOUS);
    if (settings->focus == CONTROL_MANUAL)
        add(&controls, "LensPosition", 1 / settings->focus_m);
    if (settings->mains != MAINS_OFF) {
        add(&controls, "AeFlickerMode", FLICKER_MANUAL);
        add(&controls, "AeFlickerPeriod", settings->mains == MAINS_50 ? 10000 : 8333);
    }
    return controls;
}

struct libcam_controls plan_locks(const struct camera_settings *settings,
                                  bool (*measure)(struct libcam_control *control, void *user),
                                  void *user)
{
    struct libcam_controls controls = {};
    if (settings->exposure == CONTROL_LOCK)
        add_exposure_mode(&controls, true);
    if (settings->white_balance == CONTROL_LOCK)
        add(&controls, "AwbEnable", false);
    if (settings->focus == CONTROL_LOCK)
        add(&controls, "AfMode", AF_MANUAL);

    const struct {
        int mode;
        struct libcam_control control;
    } held[] = {{settings->exposure, {"ExposureTime", 1}},
                {settings->exposure, {"AnalogueGain", 1}},
                {settings->white_balance, {"ColourGains", 2}},
                {settings->focus, {"LensPosition", 1}}};
    for (size_t i = 0; i < ARRAY_LEN(held); i++) {
        controls.list[controls.count] = held[i].control;
        controls.count +=
            held[i].mode == CONTROL_LOCK && measure(&controls.list[controls.count], user);
    }
    return controls;
}
