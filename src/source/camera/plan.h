/* What to ask of a camera: its sensor mode, its picture and its controls. No I/O. */
#pragma once

#include "source/camera/libcam.h"
#include "source/source.h"

struct camera_plan {
    struct libcam_format picture, sensor; /* the sensor's name is empty for a webcam */
};

bool plan_formats(struct camera_plan *plan, const struct libcam_format *offered, int count,
                  const struct source_params *params, struct error *error);

/* The controls to start with. */
struct libcam_controls plan_controls(const struct camera_settings *settings, bool webcam);

/* The controls that hold what auto has settled on. `measure` fills in a control's values from the
 * latest frame, or is false if the camera does not report it. */
struct libcam_controls plan_locks(const struct camera_settings *settings,
                                  bool (*measure)(struct libcam_control *control, void *user),
                                  void *user);
