/* The atomic commits that light a route, show a buffer on it, and put it out. */
#pragma once

#include "display/card.h"

enum { PLANE_PROPERTIES = 8 };

/* Zeroed, it owns nothing. */
struct output {
    int fd;
    struct route route;
    uint32_t mode_blob, plane_properties[PLANE_PROPERTIES];
    drmModeAtomicReq *request; /* kept, so that a frame allocates nothing of ours */
    bool mode_set;
};

void output_init(struct output *output, int fd, const struct route *route);

/* Turns the screen off, if it had been lit. */
void output_finish(struct output *output);

/* Stretches a framebuffer over the whole screen. A flip event with `user` follows, unless this is
 * only a test. On failure errno is set. */
bool output_show(struct output *output, uint32_t framebuffer, struct size size, bool test,
                 void *user);
