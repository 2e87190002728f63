#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "display/display.h"

struct offscreen {
    struct display display;
    struct gl_target target;
};

static void check(struct display *display, const struct display_settings *, bool)
{
    display->state = DISPLAY_LIT;
    error_set(&display->detail, "offscreen");
}

static const struct gl_target *begin(struct display *display, struct size size, struct error *error)
{
    struct gl_target *target = &((struct offscreen *)display)->target;
    return gl_target_resize(target, size, error) ? target : NULL;
}

static void submit(struct display *display)
{
    glFlush();
    display->flipping = true;
    eventfd_write(display->fd, 1);
}

static void dispatch(struct display *display)
{
    eventfd_t count;
    eventfd_read(display->fd, &count);
    glFinish();
    display->flipping = false;
}

static void destroy(struct display *display)
{
    gl_target_finish(&((struct offscreen *)display)->target);
    gl_context_finish(&display->gl);
    close(display->fd);
    free(display);
}

struct display *offscreen_display_create(struct error *error)
{
    static const struct display_ops ops = {check, begin, submit, dispatch, destroy};
    struct display *display = checked(calloc(1, sizeof(struct offscreen)));
    *display =
        (struct display){&ops, .fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), .state = DISPLAY_DARK};
    if (gl_context_init(&display->gl, NULL, error))
        return display;
    destroy(display);
    return NULL;
}
