/* A screen, through KMS. A buffer is drawn, then queued by an atomic commit, then on screen from
 * its flip event until the next one, and only then free to be drawn again. One flip is in flight.
 */
#include <drm_fourcc.h>
#include <errno.h>
#include <gbm.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/clock.h"
#include "display/commit.h"
#include "display/display.h"
#include "display/modes.h"

static const int64_t flip_timeout_ns = 2 * NS_PER_S;
static const uint32_t buffer_use = GBM_BO_USE_SCANOUT | GBM_BO_USE_RENDERING;

struct swapchain {
    struct gbm_surface *surface;
    EGLSurface window;
    struct size asked;
    struct gl_target target;
};

struct kms {
    struct display display;
    struct gbm_device *gbm;
    struct output output;
    struct swapchain chain, retired; /* the retired one still holds the buffer on screen */
    struct gbm_bo *queued, *on_screen;
    int64_t queued_ns;
};

static void remove_framebuffer(struct gbm_bo *bo, void *framebuffer)
{
    drmModeRmFB(gbm_device_get_fd(gbm_bo_get_device(bo)), *(uint32_t *)framebuffer);
    free(framebuffer);
}

/* Made once for each buffer, with the buffer's own modifier: a Pi 3 tiles it. Zero on failure. */
static uint32_t framebuffer_of(int fd, struct gbm_bo *bo)
{
    uint32_t *id = gbm_bo_get_user_data(bo);
    if (id)
        return *id;
    id = checked(calloc(1, sizeof *id));
    gbm_bo_set_user_data(bo, id, remove_framebuffer);

    uint64_t modifiers[4] = {gbm_bo_get_modifier(bo)}, understood = 0;
    drmGetCap(fd, DRM_CAP_ADDFB2_MODIFIERS, &understood);
    bool modified = understood && *modifiers != DRM_FORMAT_MOD_INVALID;
    drmModeAddFB2WithModifiers(fd, gbm_bo_get_width(bo), gbm_bo_get_height(bo), DRM_FORMAT_XRGB8888,
                               (uint32_t[4]){gbm_bo_get_handle(bo).u32},
                               (uint32_t[4]){gbm_bo_get_stride(bo)},
                               (uint32_t[4]){gbm_bo_get_offset(bo, 0)}, modified ? modifiers : NULL,
                               id, modified ? DRM_MODE_FB_MODIFIERS : 0);
    return *id;
}

static void swapchain_finish(struct kms *kms, struct swapchain *chain)
{
    const struct gl_context *gl = &kms->display.gl;
    if (chain->window && eglGetCurrentSurface(EGL_DRAW) == chain->window)
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context);
    if (chain->window)
        eglDestroySurface(gl->display, chain->window);
    if (chain->surface)
        gbm_surface_destroy(chain->surface);
    *chain = (struct swapchain){};
}

static void on_flip(int, unsigned, unsigned, unsigned, void *user)
{
    struct kms *kms = user;
    if (!kms->queued)
        return;
    if (kms->retired.surface)
        swapchain_finish(kms, &kms->retired);
    else if (kms->on_screen)
        gbm_surface_release_buffer(kms->chain.surface, kms->on_screen);
    kms->on_screen = kms->queued;
    kms->queued = NULL;
    kms->display.flipping = false;
}

static void dispatch(struct display *display)
{
    drmHandleEvent(display->fd, &(drmEventContext){.version = 2, .page_flip_handler = on_flip});
}

static void go_dark(struct kms *kms)
{
    output_finish(&kms->output);
    dispatch(&kms->display); /* turning off completes any flip */
    swapchain_finish(kms, &kms->retired);
    swapchain_finish(kms, &kms->chain);
    kms->queued = kms->on_screen = NULL;
    kms->display.flipping = false;
    kms->display.state = DISPLAY_DARK;
}

static void light(struct kms *kms, const struct route *route)
{
    struct display *display = &kms->display;
    output_init(&kms->output, display->fd, route);
    display->size = (struct size){route->mode.hdisplay, route->mode.vdisplay};
    display->hz = mode_hz(&route->mode);
    display->state = DISPLAY_LIT;
}

static void check(struct display *display, const struct display_settings *settings, bool hotplug)
{
    struct kms *kms = (struct kms *)display;
    bool lit = display->state == DISPLAY_LIT;
    struct route route;
    dispatch(display);
    if (display->flipping && clock_now_ns() - kms->queued_ns > flip_timeout_ns) {
        error_set(&display->detail, "a page flip did not complete");
        display->state = DISPLAY_BROKEN;
        return;
    }
    if (!card_find_route(display->fd, settings, hotplug || !lit, &route, &display->detail)) {
        go_dark(kms);
        if (!drmIsMaster(display->fd) || card_has_rival(display->fd, settings))
            display->state = DISPLAY_BROKEN;
        return;
    }
    const struct route *old = &kms->output.route;
    if (!lit || route.connector != old->connector ||
        memcmp(&route.mode, &old->mode, sizeof route.mode) != 0) {
        go_dark(kms);
        light(kms, &route);
    }
    kms->output.mode_set &= !hotplug; /* it may have been off and on again between two looks */
    error_set(&display->detail, "%s, %dx%d at %.0f Hz%s", route.name, display->size.width,
              display->size.height, display->hz,
              route.mode_as_wanted        ? ""
              : settings->mode.size.width ? " (it does not offer the INI's mode)"
                                          : " (it lists no modes)");
}

static bool plane_scales(struct kms *kms, struct size size)
{
    struct gbm_bo *bo =
        gbm_bo_create(kms->gbm, size.width, size.height, GBM_FORMAT_XRGB8888, buffer_use);
    bool scales =
        bo && output_show(&kms->output, framebuffer_of(kms->display.fd, bo), size, true, NULL);
    if (bo)
        gbm_bo_destroy(bo);
    return scales;
}

static const struct gl_target *begin(struct display *display, struct size size, struct error *error)
{
    struct kms *kms = (struct kms *)display;
    struct swapchain *chain = &kms->chain;
    if (chain->window && size_equal(chain->asked, size))
        return &chain->target;
    if (kms->on_screen && !kms->retired.surface)
        kms->retired = *chain;
    else
        swapchain_finish(kms, chain);

    *chain = (struct swapchain){.asked = size};
    if (!size_equal(size, display->size) && !plane_scales(kms, size))
        size = display->size;
    chain->target.size = size;
    chain->surface =
        gbm_surface_create(kms->gbm, size.width, size.height, GBM_FORMAT_XRGB8888, buffer_use);
    if (chain->surface)
        chain->window = eglCreatePlatformWindowSurface(display->gl.display, display->gl.config,
                                                       chain->surface, NULL);
    if (chain->window &&
        eglMakeCurrent(display->gl.display, chain->window, chain->window, display->gl.context))
        return &chain->target;
    swapchain_finish(kms, chain);
    error_set(error, "the GPU has no memory for a %dx%d screen", size.width, size.height);
    return NULL;
}

static void submit(struct display *display)
{
    struct kms *kms = (struct kms *)display;
    if (eglSwapBuffers(display->gl.display, kms->chain.window))
        kms->queued = gbm_surface_lock_front_buffer(kms->chain.surface);
    display->flipping =
        kms->queued && output_show(&kms->output, framebuffer_of(display->fd, kms->queued),
                                   kms->chain.target.size, false, kms);
    kms->queued_ns = clock_now_ns();
    if (display->flipping)
        return;
    error_set(&display->detail, "%s refused a frame: %m", kms->output.route.name);
    glFinish();
    go_dark(kms);
}

static void destroy(struct display *display)
{
    struct kms *kms = (struct kms *)display;
    kms->output.mode_set &= !display->flipping; /* a commit would wait for the stuck flip */
    go_dark(kms);
    gl_context_finish(&display->gl);
    if (kms->gbm)
        gbm_device_destroy(kms->gbm);
    close(display->fd);
    free(kms);
}

struct display *kms_display_create(const struct display_settings *settings, struct error *error)
{
    static const struct display_ops ops = {check, begin, submit, dispatch, destroy};
    int fd = card_open(settings, error);
    if (fd < 0)
        return NULL;
    struct kms *kms = checked(calloc(1, sizeof *kms));
    kms->display = (struct display){&ops, .fd = fd, .state = DISPLAY_DARK};
    kms->gbm = gbm_create_device(fd);
    if (kms->gbm ? gl_context_init(&kms->display.gl, kms->gbm, error)
                 : error_set(error, "GBM does not start; is libgl1-mesa-dri installed?"))
        return &kms->display;
    destroy(&kms->display);
    return NULL;
}
