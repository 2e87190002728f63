/* libcamera, in C. It decides nothing, and lets no C++ type or exception out. One thread at a time
 * may use it. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "base/error.h"
#include "base/frame.h"

enum { LIBCAM_MAX_CONTROLS = 16 };

struct libcam_name {
    char id[256], model[64];
};

struct libcam_format {
    char name[32]; /* libcamera's, such as YUV420, MJPEG or SRGGB10_CSI2P */
    struct size size;
};

/* Controls go by libcamera's names for them, so one that this camera or version lacks is ignored.
 */
struct libcam_control {
    const char *name;
    int count;
    double values[2];
};

struct libcam_controls {
    struct libcam_control list[LIBCAM_MAX_CONTROLS];
    int count;
};

struct libcam_stream {
    struct libcam_format format;
    int buffer_count;
};

struct libcam;

/* Both return how many they have listed. The formats are the sensor's own, or a webcam's. */
int libcam_list(struct libcam_name *names, int capacity);
int libcam_formats(struct libcam *camera, struct libcam_format *formats, int capacity);
void libcam_shut_down(void);

struct libcam *libcam_open(const char *id, struct error *error);
void libcam_close(struct libcam *camera);

/* Asks for `stream`, and changes it to what was granted. `sensor` may be NULL. */
bool libcam_start(struct libcam *camera, struct libcam_stream *stream,
                  const struct libcam_format *sensor, const struct libcam_controls *controls,
                  struct error *error);

/* Hands a buffer to the camera. `controls` may be NULL. */
bool libcam_queue(struct libcam *camera, int buffer, const struct libcam_controls *controls);

enum libcam_result { LIBCAM_FRAME, LIBCAM_SPOILT, LIBCAM_NOTHING, LIBCAM_LOST };

/* For a frame, spoilt or not, fills in all but `format` and `pool`, and the bytes used. */
enum libcam_result libcam_wait(struct libcam *camera, int timeout_ms, struct frame *frame,
                               size_t *length);

/* Fills in a control's values from the metadata of a frame that has not been queued again. */
bool libcam_metadata(struct libcam *camera, int buffer, struct libcam_control *control);

#ifdef __cplusplus
}
#endif
