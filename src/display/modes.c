#include "display/modes.h"

#include <math.h>

#include "base/util.h"

/* CEA-861's timings, which nearly every screen takes even if it lists nothing. */
static const drmModeModeInfo safe_modes[] = {
    {74250, 1280, 1390, 1430, 1650, 0, 720, 725, 730, 750, 0, 60,
     DRM_MODE_FLAG_PHSYNC | DRM_MODE_FLAG_PVSYNC, 0, "1280x720"},
    {148500, 1920, 2008, 2052, 2200, 0, 1080, 1084, 1089, 1125, 0, 60,
     DRM_MODE_FLAG_PHSYNC | DRM_MODE_FLAG_PVSYNC, 0, "1920x1080"},
};

float mode_hz(const drmModeModeInfo *mode)
{
    return (float)mode->clock * 1000 / (float)MAX(1, mode->htotal * mode->vtotal);
}

static bool is_wanted(const drmModeModeInfo *mode, struct video_mode wanted)
{
    return mode->hdisplay == wanted.size.width && mode->vdisplay == wanted.size.height &&
           (wanted.hz == 0 || fabsf(mode_hz(mode) - wanted.hz) < 0.5f);
}

/* Each line outweighs all those below it. `native` is the screen's preferred mode, or NULL. */
static double merit(const drmModeModeInfo *mode, struct video_mode wanted,
                    const drmModeModeInfo *native)
{
    double pixels = mode->hdisplay * mode->vdisplay, hz = mode_hz(mode);
    bool modest = pixels <= 1920 * 1080 && MAX(mode->hdisplay, mode->vdisplay) <= 2048;
    bool same_shape =
        native &&
        fabs((double)mode->hdisplay * native->vdisplay / (mode->vdisplay * native->hdisplay) - 1) <
            0.02;
    const bool virtues[] = {
        is_wanted(mode, wanted),
        !(mode->flags & DRM_MODE_FLAG_INTERLACE),
        mode->type & DRM_MODE_TYPE_USERDEF,
        modest,
        hz > 49 && hz < 61,
        native && mode->hdisplay == native->hdisplay && mode->vdisplay == native->vdisplay,
        same_shape && MIN(mode->hdisplay, mode->vdisplay) >= 720,
    };
    double sum = 0;
    for (size_t i = 0; i < ARRAY_LEN(virtues); i++)
        sum = 2 * sum + virtues[i];
    return sum * 1e11 + (modest ? pixels : -pixels) * 1e3 -
           fabs(hz - (wanted.hz > 0 ? wanted.hz : 60));
}

drmModeModeInfo mode_choose(const drmModeModeInfo *modes, int count, struct video_mode wanted,
                            bool *as_wanted)
{
    const drmModeModeInfo *native = NULL, *best = NULL;
    for (int i = 0; i < count && !native; i++)
        if (modes[i].type & DRM_MODE_TYPE_PREFERRED)
            native = &modes[i];
    for (int i = 0; i < count; i++)
        if (!best || merit(&modes[i], wanted, native) > merit(best, wanted, native))
            best = &modes[i];
    /* With no preferred mode the screen has said nothing of itself, so the INI is believed. */
    for (size_t i = 0; i < ARRAY_LEN(safe_modes); i++)
        if (!best || (!native && !is_wanted(best, wanted) && is_wanted(&safe_modes[i], wanted)))
            best = &safe_modes[i];
    *as_wanted = wanted.size.width ? is_wanted(best, wanted) : count > 0;
    return *best;
}
