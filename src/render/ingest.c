#include "render/ingest.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "render/gl/context.h"
#include "render/ingest_import.h"
#include "render/ingest_upload.h"

struct ingest {
    struct imports imports;
    struct upload upload;
    uint32_t refused_pool;
    bool refusal_logged;
    bool imported;

    /* For the formats whose components share a plane. Made when first needed. */
    struct gl_program nv12, yuyv;
    struct gl_target unpacked;
};

struct ingest *ingest_create(struct error *error)
{
    if (!gl_has_extension("GL_EXT_unpack_subimage")) {
        error_set(error, "the GL driver lacks GL_EXT_unpack_subimage");
        return NULL;
    }
    return checked(calloc(1, sizeof(struct ingest)));
}

void ingest_destroy(struct ingest *ingest)
{
    if (!ingest)
        return;
    ingest_forget(ingest);
    gl_program_finish(&ingest->nv12);
    gl_program_finish(&ingest->yuyv);
    free(ingest);
}

/* NULL if this frame has to be uploaded. A pool that is refused once is not tried again. */
static const GLuint *import(struct ingest *ingest, const struct frame *frame)
{
    if (!frame->pool || frame->pool == ingest->refused_pool)
        return NULL;
    struct error refusal;
    const GLuint *textures = imports_find(&ingest->imports, frame, &refusal);
    if (textures)
        return textures;

    if (!ingest->refusal_logged)
        log_info("the GPU cannot import the camera's picture (%s); uploading it instead",
                 refusal.text);
    ingest->refusal_logged = true;
    ingest->refused_pool = frame->pool;
    return NULL;
}

static bool unpack(struct ingest *ingest, const struct frame *frame,
                   const struct frame_layout *layout, const GLuint *textures, struct error *error)
{
    bool nv12 = frame->format == FRAME_NV12;
    struct gl_program *program = nv12 ? &ingest->nv12 : &ingest->yuyv;
    struct gl_program_params params = {.fragment = nv12 ? "ingest/nv12.frag" : "ingest/yuyv.frag"};
    if ((!program->id && !gl_program_init(program, &params, error)) ||
        !gl_target_resize(&ingest->unpacked, layout->padded, error))
        return false;

    pass_begin(program, &ingest->unpacked);
    pass_texture("u_plane0", textures[0], GL_LINEAR);
    pass_texture("u_plane1", textures[1], GL_LINEAR);
    pass_texel("u_texel", layout->planes[0].size);
    pass_float("u_imported", ingest->imported);
    pass_draw();
    return true;
}

bool ingest_frame(struct ingest *ingest, const struct frame *frame, bool allow_import,
                  struct picture *picture, struct error *error)
{
    assert(frame->format != FRAME_DEMO);
    struct frame_layout layout = frame_layout(frame->format, frame->size);
    if (MAX(layout.padded.width, layout.padded.height) > gl_max_size())
        return error_set(error, "a %dx%d frame is too large for this GPU, which stops at %d",
                         frame->size.width, frame->size.height, gl_max_size());

    const GLuint *textures = allow_import ? import(ingest, frame) : NULL;
    ingest->imported = textures != NULL;
    if (ingest->imported) {
        upload_finish(&ingest->upload);
    } else {
        imports_finish(&ingest->imports);
        if (!upload_frame(&ingest->upload, frame, error))
            return false;
        textures = ingest->upload.textures;
    }

    if (layout.plane_count == 3) {
        gl_target_finish(&ingest->unpacked);
        *picture = picture_of_target(&(struct gl_target){.size = layout.padded}, frame->colour);
        picture->planar = true;
        memcpy(picture->textures, textures, sizeof picture->textures);
    } else {
        if (!unpack(ingest, frame, &layout, textures, error))
            return false;
        *picture = picture_of_target(&ingest->unpacked, frame->colour);
    }
    *picture = picture_cropped(
        *picture, (struct region){0, 0, (float)frame->size.width / (float)layout.padded.width,
                                  (float)frame->size.height / (float)layout.padded.height});
    return true;
}

bool ingest_imported(const struct ingest *ingest)
{
    return ingest->imported;
}

void ingest_forget(struct ingest *ingest)
{
    imports_finish(&ingest->imports);
    upload_finish(&ingest->upload);
    gl_target_finish(&ingest->unpacked);
    ingest->imported = false;
}
