/* The program's one GLES2 context. It is current, on the thread that made it, for its whole life.
 */
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "base/error.h"

struct gbm_device;

struct gl_context {
    EGLDisplay display;
    EGLContext context;
    EGLConfig config; /* XRGB8888 for windows on a GBM device; none without one */
};

/* Without a GBM device the context is offscreen, on whichever GPU Mesa finds, or llvmpipe. */
bool gl_context_init(struct gl_context *gl, struct gbm_device *gbm, struct error *error);
void gl_context_finish(struct gl_context *gl);

bool renderer_is_software(const char *name);

/* These ask the current context. */
const char *gl_renderer_name(void);
bool gl_is_software(void);
bool gl_has_extension(const char *name); /* of GL or of EGL */
int gl_max_size(void);
