#include "display/card.h"

#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/access.h"
#include "display/modes.h"

uint32_t card_property(int fd, uint32_t object, const char *name, uint64_t *value)
{
    uint32_t id = 0;
    drmModeObjectProperties *all = drmModeObjectGetProperties(fd, object, DRM_MODE_OBJECT_ANY);
    for (uint32_t i = 0; all && !id && i < all->count_props; i++) {
        drmModePropertyRes *property = drmModeGetProperty(fd, all->props[i]);
        if (property && strcmp(property->name, name) == 0)
            id = property->prop_id;
        if (id && value)
            *value = all->prop_values[i];
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(all);
    return id;
}

static uint32_t find_primary_plane(int fd, int crtc_index)
{
    uint32_t found = 0;
    drmModePlaneRes *planes = drmModeGetPlaneResources(fd);
    for (uint32_t i = 0; planes && !found && i < planes->count_planes; i++) {
        drmModePlane *plane = drmModeGetPlane(fd, planes->planes[i]);
        uint64_t type = 0;
        if (plane && plane->possible_crtcs >> crtc_index & 1 &&
            card_property(fd, plane->plane_id, "type", &type) && type == DRM_PLANE_TYPE_PRIMARY)
            found = plane->plane_id;
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
    return found;
}

static bool complete_route(int fd, const drmModeRes *resources, const drmModeConnector *connector,
                           struct video_mode wanted, struct route *route)
{
    uint32_t possible = drmModeConnectorGetPossibleCrtcs(fd, connector);
    route->connector = connector->connector_id;
    route->mode =
        mode_choose(connector->modes, connector->count_modes, wanted, &route->mode_as_wanted);
    for (int i = 0; i < resources->count_crtcs; i++)
        if (possible >> i & 1 && (route->plane = find_primary_plane(fd, i))) {
            route->crtc = resources->crtcs[i];
            return true;
        }
    return false;
}

bool card_find_route(int fd, const struct display_settings *settings, bool probe,
                     struct route *route, struct error *error)
{
    bool any = strcmp(settings->output, "auto") == 0, found = false;
    char names[256] = "";
    drmModeRes *resources = drmModeGetResources(fd);
    for (int i = 0; resources && !found && i < resources->count_connectors; i++) {
        drmModeConnector *connector = (probe ? drmModeGetConnector : drmModeGetConnectorCurrent)(
            fd, resources->connectors[i]);
        if (!connector)
            continue;
        const char *type = drmModeGetConnectorTypeName(connector->connector_type);
        memset(route, 0, sizeof *route);
        text_format(route->name, sizeof route->name, "%s-%u", type ? type : "Unknown",
                    connector->connector_type_id);
        text_append(names, sizeof names, "%s%s", *names ? ", " : "", route->name);
        /* Composite video cannot tell whether anything is plugged in, so it has to be named. */
        bool usable = any ? connector->connection == DRM_MODE_CONNECTED
                          : !strcasecmp(settings->output, route->name) &&
                                connector->connection != DRM_MODE_DISCONNECTED;
        found = usable && complete_route(fd, resources, connector, settings->mode, route);
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
    if (!found && any)
        return error_set(error, "no screen is connected (to %s)", names);
    return found ||
           error_set(error, "no screen is connected to %s (there is %s)", settings->output, names);
}

/* -1 if it cannot be ours. The error is left alone for a card that has no connectors. */
static int take(const char *path, struct error *error)
{
    int fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        access_explain(path, error);
        return -1;
    }
    drmModeRes *resources = drmModeGetResources(fd);
    bool usable = resources && resources->count_connectors > 0;
    drmModeFreeResources(resources);
    if (usable && !drmIsMaster(fd))
        usable = error_set(
            error, "%s is held by another program, such as a desktop or a boot splash", path);
    if (usable && drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 1) != 0)
        usable = error_set(error, "%s has no atomic mode setting", path);
    if (!usable)
        close(fd);
    return usable ? fd : -1;
}

/* With a card to pass over, only one with a screen will do. */
static int search(const struct display_settings *settings, const struct stat *except,
                  struct error *error)
{
    glob_t cards = {};
    int best = -1;
    bool lit = false;
    error_set(error, "there is no display card in /dev/dri");
    glob("/dev/dri/card*", 0, NULL, &cards);
    for (size_t i = 0; i < cards.gl_pathc && !lit; i++) {
        struct stat status;
        struct route route;
        struct error ignored;
        if (except && stat(cards.gl_pathv[i], &status) == 0 && status.st_rdev == except->st_rdev)
            continue;
        int fd = take(cards.gl_pathv[i], error);
        lit = fd >= 0 && card_find_route(fd, settings, true, &route, &ignored);
        if (lit || (best < 0 && !except))
            SWAP(best, fd);
        if (fd >= 0)
            close(fd);
    }
    globfree(&cards);
    return best;
}

int card_open(const struct display_settings *settings, struct error *error)
{
    return search(settings, NULL, error);
}

bool card_has_rival(int fd, const struct display_settings *settings)
{
    struct stat ours;
    struct error ignored;
    int rival = fstat(fd, &ours) == 0 ? search(settings, &ours, &ignored) : -1;
    if (rival >= 0)
        close(rival);
    return rival >= 0;
}
