/* What the INI can say, as plain data. options.c gives each key's range, default and meaning.
 * A choice is an int holding the enum named beside it. Lengths are pixels of a 720-line picture. */
#pragma once

#include <stdbool.h>

#include "base/geometry.h"

enum {
    NAME_CAPACITY = 40, /* of a gesture, trigger, look or key, with its NUL */
    TEXT_CAPACITY = 512,
    HOURS_MAX_SPANS = 4,
    NO_PIN = -1,
};

/* All zero for `auto`; `hz` is zero for any rate. */
struct video_mode {
    struct size size;
    float hz;
};

/* Minutes after local midnight. A span whose `close` is not after its `open` runs into the next
 * day. `always` is one span from 0 to 1440, and `closed` is none. */
struct opening {
    bool as_daily; /* a weekday that follows `daily` */
    int count;
    struct {
        int open, close;
    } spans[HOURS_MAX_SPANS];
};

enum camera_control { CONTROL_AUTO, CONTROL_LOCK, CONTROL_MANUAL };
enum camera_format { FORMAT_AUTO, FORMAT_YUV420, FORMAT_NV12, FORMAT_YUYV, FORMAT_MJPEG };
enum mains { MAINS_OFF, MAINS_50, MAINS_60 };

struct camera_settings {
    char source[TEXT_CAPACITY]; /* "auto", "demo", a camera's id or a video file */
    float fps;
    struct size size; /* zero for auto */
    int format;       /* enum camera_format */
    int exposure;     /* enum camera_control */
    float shutter_ms, gain, ev;
    int white_balance; /* enum camera_control */
    float red_gain, blue_gain;
    int focus; /* enum camera_control */
    float focus_m;
    float settle_s;
    int mains; /* enum mains */
    bool import;
    /* The engine applies these two, so changing them does not reopen the camera. */
    bool upside_down;
    struct region crop;
};

enum fit { FIT_COVER, FIT_CONTAIN, FIT_STRETCH };

struct display_settings {
    char output[TEXT_CAPACITY]; /* "auto", "none" or a connector */
    struct video_mode mode;
    int quarter_turns; /* `rotate`, clockwise */
    int fit;           /* enum fit */
};

enum mirror { MIRROR_AUTO, MIRROR_ON, MIRROR_OFF };
enum view { VIEW_NORMAL, VIEW_MOTION, VIEW_TESTCARD, VIEW_LOOKS };

struct picture_settings {
    struct size size; /* zero for auto */
    int mirror;       /* enum mirror */
    char look[TEXT_CAPACITY];
    int view;                    /* enum view */
    char standby[TEXT_CAPACITY]; /* "tunnel", "black", "demo" or a picture file */
};

enum motion_source { MOTION_MEASURED, MOTION_GLOBAL };

struct motion_settings {
    int source; /* enum motion_source */
    float gain, parallax, noise_gate;
};

enum residual { RESIDUAL_EDGES, RESIDUAL_CODEC };
enum recovery { RECOVERY_FADE, RECOVERY_KEYFRAME, RECOVERY_HEAL };

struct mosh_settings {
    float block_size, blockiness;
    int precision; /* 0, 1, 2 for 1, 2, 4 steps a pixel */
    bool soften;
    float skip_threshold, mismatch;
    int residual; /* enum residual */
    float residual_gain, residual_quant, residual_colour;
    float keyframe_ms; /* zero for none */
    int recovery;      /* enum recovery */
    float recover_ms;
    int seed;
};

struct lost_settings {
    float density;
    int layers;
    float life_ms, scale, aspect, variance, delay_ms;
};

struct safety_settings {
    bool flash_limit;
    float forget_s;
};

struct hours_settings {
    struct opening daily;
    struct opening weekday[7]; /* from Sunday, as tm_wday counts */
};

struct gpio_settings {
    char chip[TEXT_CAPACITY]; /* "auto", a label or a device */
    int led, shutdown;        /* BCM numbers, or NO_PIN */
    float shutdown_hold_s;
};

enum start_picture { START_CURRENT, START_PAST, START_ROOM, START_FOLDER, START_LOOK };
enum order { ORDER_TURN, ORDER_SHUFFLE };
enum reach { REACH_MOVING, REACH_EVERYWHERE };

struct gesture_settings {
    char about[TEXT_CAPACITY];
    char base[NAME_CAPACITY];
    int picture; /* enum start_picture */
    float past_s;
    char folder[TEXT_CAPACITY];
    int order; /* enum order */
    char look[TEXT_CAPACITY];
    float gain_x, gain_y, offset_x, offset_y, radial, rotation, shear, jitter;
    int reach; /* enum reach */
    float average_ms, delay_ms, loop_ms;
    bool reverse, freeze;
    float refreeze_ms, wait_for_motion;
    float attack_ms, beat_ms, beat_share;
};

/* Everything but triggers. A gesture has a whole copy, with its own keys and overrides applied. */
struct settings {
    struct camera_settings camera;
    struct display_settings display;
    struct picture_settings picture;
    struct motion_settings motion;
    struct mosh_settings mosh;
    struct lost_settings lost;
    struct safety_settings safety;
    struct hours_settings hours;
    struct gpio_settings gpio;
    struct gesture_settings gesture;
};

enum active { ACTIVE_LOW, ACTIVE_HIGH };
enum bias { BIAS_AUTO, BIAS_PULL_UP, BIAS_PULL_DOWN, BIAS_NONE }; /* auto pulls to inactive */
enum trigger_kind { KIND_AUTO, KIND_BUTTON, KIND_SENSOR };
enum trigger_mode { MODE_HOLD, MODE_ONE_SHOT, MODE_TOGGLE };

/* A trigger may have several inputs, and is active while any of them is. */
struct trigger_settings {
    int gpio;   /* or NO_PIN */
    int active; /* enum active */
    int bias;   /* enum bias */
    float debounce_ms, warmup_s;
    int key;        /* an evdev code, or zero */
    float presence; /* per cent of the region that must move, or zero */
    struct region region;
    float idle_s;                /* or zero */
    int kind;                    /* enum trigger_kind */
    char gesture[TEXT_CAPACITY]; /* names; `struct trigger` has them looked up */
    char looks[TEXT_CAPACITY];
    int order; /* enum order */
    int mode;  /* enum trigger_mode */
    float min_hold_ms, max_hold_s, duration_s, cooldown_ms;
};
