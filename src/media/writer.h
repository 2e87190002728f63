/* Writes a video, or one picture. The extension picks the format: Y4M directly, and anything else
 * through ffmpeg. Nothing takes the file's place until all of it is written. */
#pragma once

#include <stdio.h>

#include "base/child.h"
#include "base/replace.h"
#include "media/video.h"

/* Zeroed, it owns nothing. */
struct video_writer {
    const char *path;
    struct replacement replacement;
    struct child encoder;
    FILE *stream;
    struct size size;
    uint8_t *planes; /* NULL if pixels go to the encoder as they are */
};

struct writer_params {
    const char *path;           /* borrowed; "-" is Y4M on standard output */
    struct video_format format; /* RGB for one picture, and otherwise not */
    FILE *sound;                /* a video to take the sound from, or NULL */
    bool copy_sound;            /* it suits the new file as it is */
    bool hurry;                 /* the encoder must not slow a running piece */
};

/* Every error starts with the path. */
bool video_writer_open(struct video_writer *writer, const struct writer_params *params,
                       struct error *error);

/* Four bytes a pixel, from the top: the format's three components, and one that is ignored. */
bool video_writer_add(struct video_writer *writer, const uint8_t *pixels, struct error *error);

bool video_writer_commit(struct video_writer *writer, struct error *error);

/* Without a commit, it leaves the old file as it was. */
void video_writer_close(struct video_writer *writer);
