/* Reads a video file as 4:2:0 frames: plain Y4M directly, and anything else through ffmpeg. */
#pragma once

#include <stdio.h>

#include "base/child.h"
#include "media/video.h"

enum { VIDEO_MAX_SIDE = 8192 };

/* Zeroed, it owns nothing. */
struct video_reader {
    const char *path;
    FILE *file, *stream; /* the same, unless ffmpeg decodes it */
    struct child decoder;
    struct video_format format;
    int64_t frame_count; /* an estimate; zero if unknown */
    int64_t frames_read;
    bool has_sound;
};

struct reader_params {
    const char *path; /* borrowed; "-" is Y4M on standard input */
    bool loop;        /* the decoder may start again by itself at the end */
    int max_side;     /* a larger picture is scaled down; zero for no limit */
};

/* Every error starts with the path. */
bool video_reader_open(struct video_reader *reader, const struct reader_params *params,
                       struct error *error);
void video_reader_close(struct video_reader *reader);

enum read_result { READ_FRAME, READ_END, READ_FAILED };

/* Fills `bytes`, which holds video_frame_bytes(), and describes them in `frame`. */
enum read_result video_reader_next(struct video_reader *reader, uint8_t *bytes, struct frame *frame,
                                   struct error *error);
