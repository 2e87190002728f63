/* Chooses the working size for `size = auto`, from how many frames run late. No I/O. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Starts as all zero. */
struct governor {
    int most_lines, rung;
    int wish;            /* a rung down (1) or up (-1), waiting for the gesture to end */
    int64_t window_ns;   /* when the present count began */
    int64_t settled_ns;  /* when the size last changed, or frames last ran late */
    int64_t patience_ns; /* how long all must be well before it tries a larger size */
    int64_t raised_ns;   /* when it last did, or zero */
    int shown, late;
};

/* Starts from the top again if the ceiling has changed. */
void governor_set_ceiling(struct governor *governor, int most_lines, int64_t time_ns);

/* Counts one frame shown and those missed before it. True if the size has changed. */
bool governor_count(struct governor *governor, int missed, bool playing, int64_t time_ns);

/* For when memory runs out. False if there is no smaller size. */
bool governor_step_down(struct governor *governor, int64_t time_ns);

/* The picture's shorter side. */
int governor_lines(const struct governor *governor);
