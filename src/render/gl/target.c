#include "render/gl/target.h"

#include "base/board.h"
#include "render/gl/context.h"

GLuint gl_texture_create(void)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

/* On a Pi 3 every texture comes from the kernel's contiguous pool, so that is what ran out. */
static bool out_of_memory(struct size size, struct error *error)
{
    error_set(error, "the GPU has no memory for a %dx%d picture", size.width, size.height);
    if (board_memory_mb("CmaFree") >= 0)
        text_append(error->text, sizeof error->text, " (CmaFree is %ld MB)",
                    board_memory_mb("CmaFree"));
    return false;
}

bool gl_target_resize(struct gl_target *target, struct size size, struct error *error)
{
    if (target->texture && size_equal(target->size, size))
        return true;
    gl_target_finish(target);
    if (MAX(size.width, size.height) > gl_max_size())
        return error_set(error, "a %dx%d picture is too large for this GPU, which stops at %d",
                         size.width, size.height, gl_max_size());

    while (glGetError() != GL_NO_ERROR) {
    }
    target->size = size;
    target->texture = gl_texture_create();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE ||
        glGetError() != GL_NO_ERROR) {
        gl_target_finish(target);
        return out_of_memory(size, error);
    }
    return true;
}

void gl_target_finish(struct gl_target *target)
{
    if (target->texture) {
        glDeleteFramebuffers(1, &target->framebuffer);
        glDeleteTextures(1, &target->texture);
        glDeleteRenderbuffers(1, &target->depth);
    }
    *target = (struct gl_target){};
}

void gl_target_add_depth(struct gl_target *target)
{
    if (target->depth)
        return;
    glGenRenderbuffers(1, &target->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, target->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, target->size.width,
                          target->size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, target->depth);
}

bool gl_targets_resize(struct gl_target *targets, size_t count, struct size size,
                       struct error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!gl_target_resize(&targets[i], size, error))
            return false;
    return true;
}

void gl_targets_finish(struct gl_target *targets, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gl_target_finish(&targets[i]);
}

void gl_target_clear(const struct gl_target *target)
{
    if (!target->texture)
        return;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glClear(GL_COLOR_BUFFER_BIT);
}

void gl_target_read(const struct gl_target *target, uint8_t *rgba)
{
    gl_target_read_rows(target, 0, target->size.height, rgba);
}

void gl_target_read_rows(const struct gl_target *target, int first, int count, uint8_t *rgba)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, first, target->size.width, count, GL_RGBA, GL_UNSIGNED_BYTE,
                 rgba + (size_t)4 * first * target->size.width);
}
