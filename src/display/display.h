/* Where frames go: a screen, or nowhere. A display owns the GL context, and keeps it while screens
 * come and go, so that no shader has to be compiled again. */
#pragma once

#include "render/gl/context.h"
#include "render/gl/target.h"
#include "settings/settings.h"

enum display_state {
    DISPLAY_LIT,
    DISPLAY_DARK,   /* it may light up at a later check */
    DISPLAY_BROKEN, /* destroy it and make another */
};

struct display {
    const struct display_ops *ops;
    struct gl_context gl;
    int fd; /* readable when dispatch() has something to do */
    enum display_state state;
    struct error detail; /* "HDMI-A-1, 1920x1080 at 60 Hz", or what is wrong */
    struct size size;    /* of the screen; zero offscreen, where any will do */
    float hz;            /* likewise */
    bool flipping;       /* a frame is on its way to the screen */
};

struct display_ops {
    /* Looks at the screen again. `hotplug` says that the kernel has reported a change. */
    void (*check)(struct display *display, const struct display_settings *settings, bool hotplug);

    /* Only while lit and not flipping. The target is of this size, which the screen scales up, or
     * of the screen's own if it cannot. NULL on failure. */
    const struct gl_target *(*begin)(struct display *display, struct size size,
                                     struct error *error);
    void (*submit)(struct display *display);

    /* When this clears `flipping`, the GPU has finished the frame. */
    void (*dispatch)(struct display *display);
    void (*destroy)(struct display *display);
};

/* These start dark; check() lights them. */
struct display *kms_display_create(const struct display_settings *settings, struct error *error);
struct display *offscreen_display_create(struct error *error);
