#include "render/gl/context.h"

#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>
#include <gbm.h>
#include <string.h>

#include "base/log.h"

static bool lists(const char *words, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = words; at && (at = strstr(at, word)); at += length)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

bool gl_has_extension(const char *name)
{
    return lists((const char *)glGetString(GL_EXTENSIONS), name) ||
           lists(eglQueryString(eglGetCurrentDisplay(), EGL_EXTENSIONS), name);
}

const char *gl_renderer_name(void)
{
    return (const char *)glGetString(GL_RENDERER);
}

bool renderer_is_software(const char *name)
{
    return strstr(name, "llvmpipe") || strstr(name, "softpipe");
}

bool gl_is_software(void)
{
    return renderer_is_software(gl_renderer_name());
}

int gl_max_size(void)
{
    GLint size = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &size);
    return size;
}

static void GL_APIENTRY on_debug_message(GLenum, GLenum, GLuint, GLenum, GLsizei,
                                         const GLchar *message, const void *)
{
    log_debug("GL: %s", message);
}

static void forward_debug_messages(void)
{
    if (!gl_has_extension("GL_KHR_debug"))
        return;
    PFNGLDEBUGMESSAGECALLBACKKHRPROC set_callback =
        (PFNGLDEBUGMESSAGECALLBACKKHRPROC)eglGetProcAddress("glDebugMessageCallbackKHR");
    set_callback(on_debug_message, NULL);
    glEnable(GL_DEBUG_OUTPUT_KHR);
}

/* eglChooseConfig cannot ask for a visual, and its first answer may have alpha or ten bits. */
static bool choose_window_config(struct gl_context *gl)
{
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_WINDOW_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_ES2_BIT, EGL_NONE};
    EGLConfig configs[256];
    EGLint count = 0;
    eglChooseConfig(gl->display, wanted, configs, ARRAY_LEN(configs), &count);
    for (int i = 0; i < count; i++) {
        EGLint visual = 0;
        eglGetConfigAttrib(gl->display, configs[i], EGL_NATIVE_VISUAL_ID, &visual);
        if (visual == GBM_FORMAT_XRGB8888) {
            gl->config = configs[i];
            return true;
        }
    }
    return false;
}

static bool start(struct gl_context *gl, struct gbm_device *gbm, struct error *error)
{
    static const EGLint gles2[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};

    gl->display = eglGetPlatformDisplay(gbm ? EGL_PLATFORM_GBM_KHR : EGL_PLATFORM_SURFACELESS_MESA,
                                        gbm, NULL);
    if (!eglInitialize(gl->display, NULL, NULL))
        return error_set(error, "EGL does not start (error 0x%x); is libgl1-mesa-dri installed?",
                         eglGetError());
    if (gbm && !choose_window_config(gl))
        return error_set(error, "EGL offers no XRGB8888 window format");

    gl->context = eglCreateContext(gl->display, gl->config, EGL_NO_CONTEXT, gles2);
    if (!gl->context || !eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context))
        return error_set(error, "EGL gives no GLES2 context (error 0x%x)", eglGetError());
    return true;
}

bool gl_context_init(struct gl_context *gl, struct gbm_device *gbm, struct error *error)
{
    *gl = (struct gl_context){};
    if (!start(gl, gbm, error)) {
        gl_context_finish(gl);
        return false;
    }
    forward_debug_messages();
    glDisable(GL_DITHER); /* textures carry data that must come back exactly */
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    return true;
}

void gl_context_finish(struct gl_context *gl)
{
    if (!gl->display)
        return;
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (gl->context)
        eglDestroyContext(gl->display, gl->context);
    eglTerminate(gl->display);
    *gl = (struct gl_context){};
}
