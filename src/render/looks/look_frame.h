/* All that a look may see of one frame. */
#pragma once

#include "render/kit.h"

struct look_frame {
    struct picture camera;         /* plain, and already of the working size's shape */
    bool has_depth;                /* it is the demo scene, whose alpha is depth */
    struct size size;              /* the working size */
    const struct gl_target *field; /* motion_field(), if looks_want_motion() */
    int64_t time_ns;               /* unbounded: wrap it before it becomes a float */
    float strength;                /* of the gesture: 0 at rest, 1 while held */
};
