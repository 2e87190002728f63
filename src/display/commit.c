#include "display/commit.h"

static const char *const plane_properties[PLANE_PROPERTIES] = {
    "FB_ID", "CRTC_ID", "SRC_W", "SRC_H", "CRTC_W", "CRTC_H", "SRC_X", "SRC_Y"};

void output_init(struct output *output, int fd, const struct route *route)
{
    *output = (struct output){fd, *route, .request = checked(drmModeAtomicAlloc())};
    drmModeCreatePropertyBlob(fd, &route->mode, sizeof route->mode, &output->mode_blob);
    for (int i = 0; i < PLANE_PROPERTIES; i++)
        output->plane_properties[i] = card_property(fd, route->plane, plane_properties[i], NULL);
}

static void add(const struct output *output, uint32_t object, const char *name, uint64_t value)
{
    uint32_t property = card_property(output->fd, object, name, NULL);
    if (property)
        drmModeAtomicAddProperty(output->request, object, property, value);
}

/* The console, or the program before, may have left any plane or connector on. A later value for
 * the same property overrides these. */
static void add_everything_off(const struct output *output)
{
    drmModeRes *resources = drmModeGetResources(output->fd);
    drmModePlaneRes *planes = drmModeGetPlaneResources(output->fd);
    for (int i = 0; resources && i < resources->count_connectors; i++)
        add(output, resources->connectors[i], "CRTC_ID", 0);
    for (int i = 0; resources && i < resources->count_crtcs; i++) {
        add(output, resources->crtcs[i], "ACTIVE", 0);
        add(output, resources->crtcs[i], "MODE_ID", 0);
    }
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        add(output, planes->planes[i], "FB_ID", 0);
        add(output, planes->planes[i], "CRTC_ID", 0);
    }
    drmModeFreePlaneResources(planes);
    drmModeFreeResources(resources);
}

static void add_mode(const struct output *output)
{
    const struct route *route = &output->route;
    add_everything_off(output);
    add(output, route->connector, "CRTC_ID", route->crtc);
    add(output, route->connector, "link-status", DRM_MODE_LINK_STATUS_GOOD);
    add(output, route->crtc, "MODE_ID", output->mode_blob);
    add(output, route->crtc, "ACTIVE", 1);
    add(output, route->plane, "CRTC_X", 0);
    add(output, route->plane, "CRTC_Y", 0);
    add(output, route->plane, "rotation", DRM_MODE_ROTATE_0);
}

static void add_plane(const struct output *output, uint32_t framebuffer, struct size size)
{
    const struct route *route = &output->route;
    const uint64_t values[PLANE_PROPERTIES] = {framebuffer,
                                               route->crtc,
                                               (uint64_t)size.width << 16,
                                               (uint64_t)size.height << 16,
                                               route->mode.hdisplay,
                                               route->mode.vdisplay};
    for (int i = 0; i < PLANE_PROPERTIES; i++)
        drmModeAtomicAddProperty(output->request, route->plane, output->plane_properties[i],
                                 values[i]);
}

static bool commit(struct output *output, uint32_t framebuffer, struct size size, uint32_t flags,
                   void *user)
{
    drmModeAtomicSetCursor(output->request, 0);
    if (flags & DRM_MODE_ATOMIC_ALLOW_MODESET)
        add_mode(output);
    add_plane(output, framebuffer, size);
    return drmModeAtomicCommit(output->fd, output->request, flags, user) == 0;
}

bool output_show(struct output *output, uint32_t framebuffer, struct size size, bool test,
                 void *user)
{
    if (test)
        return commit(output, framebuffer, size,
                      DRM_MODE_ATOMIC_TEST_ONLY | DRM_MODE_ATOMIC_ALLOW_MODESET, NULL);
    /* The kernel refuses to send an event for a commit that names a CRTC which stays off, so the
     * mode is set on its own, and the same buffer is then flipped to. */
    if (!output->mode_set)
        output->mode_set = commit(output, framebuffer, size, DRM_MODE_ATOMIC_ALLOW_MODESET, NULL);
    return output->mode_set && commit(output, framebuffer, size,
                                      DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT, user);
}

void output_finish(struct output *output)
{
    if (!output->request)
        return;
    drmModeAtomicSetCursor(output->request, 0);
    add_everything_off(output);
    if (output->mode_set)
        drmModeAtomicCommit(output->fd, output->request, DRM_MODE_ATOMIC_ALLOW_MODESET, NULL);
    drmModeDestroyPropertyBlob(output->fd, output->mode_blob);
    drmModeAtomicFree(output->request);
    *output = (struct output){};
}
