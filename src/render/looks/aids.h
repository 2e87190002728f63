/* Pictures that take passes of their own to make, for the looks that ask for them. All have y up.
 */
#pragma once

#include "render/looks/look_frame.h"

enum { BLUR_LEVELS = 9 };

/* Zeroed, each of these owns nothing. */
struct aid_programs {
    struct gl_program gaussian, motion, spread;
    struct picture_program confusion;
};

struct aids {
    struct gl_target steps[BLUR_LEVELS], soft, motion[2], focus[2];
};

bool aid_programs_init(struct aid_programs *programs, struct error *error);
void aid_programs_finish(struct aid_programs *programs);
void aids_finish(struct aids *aids);

/* In `frame`, the camera has y up already. */
struct aid_job {
    const struct kit *kit;
    const struct aid_programs *programs;
    struct aids *aids;
    const struct look_frame *frame;
    float step_s; /* since these aids were last drawn */
};

/* Each gives a texture, or zero on failure. Lengths are pixels of a 720-line picture. */
GLuint aid_soft(const struct aid_job *job, float radius, struct error *error);
GLuint aid_motion(const struct aid_job *job, struct error *error);
GLuint aid_focus(const struct aid_job *job, float radius, float depth, struct error *error);
