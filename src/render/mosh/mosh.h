/* The decoder's loop: new = warp(previous, vectors) + residual. */
#pragma once

#include "render/mosh/blocks.h"

enum { MOSH_CODEC = 1, MOSH_SOFT = 2, MOSH_RECOVER = 4, MOSH_VARIANTS = 8 };

/* Zeroed, it owns nothing. */
struct mosh {
    const struct kit *kit;
    struct picture_program step[MOSH_VARIANTS], open[2][2]; /* open[codec][kept] */
    struct gl_program coarse_program, show_motion;
    struct gl_target history[2];       /* the latest first */
    struct gl_target small[2], coarse; /* for the codec residual */
    struct gl_target masses;           /* for the edges residual: the luma with no detail */
    struct gl_target shown_motion;
    bool codec; /* what the history's alpha means */
    bool used, coarse_drawn;
};

/* What one frame's passes read. */
struct mosh_input {
    const struct stroke *stroke;
    const struct picture *live;        /* the camera, in its look */
    const struct gl_target *soft_luma; /* of `live` */
    const struct blocks *blocks;
    bool repeating; /* the vectors are frozen, so the residual is too */
};

bool mosh_init(struct mosh *mosh, const struct kit *kit, struct error *error);
void mosh_finish(struct mosh *mosh);
bool mosh_resize(struct mosh *mosh, struct size size, struct error *error);

/* Starts the history from a picture, or from the live one if that is NULL. */
void mosh_open(struct mosh *mosh, const struct mosh_input *input, const struct picture *start);
void mosh_step(struct mosh *mosh, const struct mosh_input *input);
struct picture mosh_picture(const struct mosh *mosh);

/* Wipes its pictures, if it has drawn any since the last time. */
void mosh_forget(struct mosh *mosh);

/* For `view = motion`. Takes its memory at first use. */
bool mosh_show_motion(struct mosh *mosh, const struct blocks *blocks, struct picture *picture,
                      struct error *error);
