#include "media/reader.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/json.h"

/* Files reach ffmpeg as a descriptor, so that no name is ever taken for a URL or a pattern. */
#define INPUT "-protocol_whitelist", "file", "-i", "/dev/stdin"

static struct ratio ratio_of(const char *text)
{
    char *rest;
    long over = strtol(text, &rest, 10), under = *rest ? strtol(rest + 1, NULL, 10) : 0;
    bool sane = over > 0 && under > 0 && over <= INT32_MAX && under <= INT32_MAX;
    return sane ? (struct ratio){(int)over, (int)under} : (struct ratio){};
}

/* False unless it is 8-bit 4:2:0. */
static bool read_header(FILE *stream, struct video_format *format)
{
    char line[512], *rest = line;
    if (!fgets(line, sizeof line, stream) || strcmp(strsep(&rest, " "), "YUV4MPEG2") != 0)
        return false;
    *format = (struct video_format){.colour = {COLOUR_BT601, false}};
    for (const char *word; (word = strsep(&rest, " \r\n"));) {
        if (*word == 'W' || *word == 'H')
            *(*word == 'W' ? &format->size.width : &format->size.height) =
                (int)MIN(strtoul(word + 1, NULL, 10), INT32_MAX);
        else if (*word == 'F' || *word == 'A')
            *(*word == 'F' ? &format->rate : &format->pixel_shape) = ratio_of(word + 1);
        else if (*word == 'C' && strcmp(word, "C420") != 0 && strcmp(word, "C420jpeg") != 0 &&
                 strcmp(word, "C420mpeg2") != 0)
            return false;
        format->colour.full_range |= strcmp(word, "XCOLORRANGE=FULL") == 0;
    }
    return format->size.width > 0 && format->size.height > 0 && format->rate.over > 0;
}

static void learn(struct video_reader *reader, const cJSON *report)
{
    const cJSON *stream, *video = NULL;
    cJSON_ArrayForEach(stream, cJSON_GetObjectItem(report, "streams"))
    {
        reader->has_sound |= strcmp(json_text(stream, "codec_type"), "audio") == 0;
        if (!video && strcmp(json_text(stream, "codec_type"), "video") == 0)
            video = stream;
    }
    const char *space = json_text(video, "color_space");
    reader->format.colour.model = !strcmp(space, "bt709")        ? COLOUR_BT709
                                  : !strncmp(space, "bt2020", 6) ? COLOUR_BT2020
                                                                 : COLOUR_BT601;
    /* A phone's rate varies, and only its average keeps the sound in step. */
    struct ratio average = ratio_of(json_text(video, "avg_frame_rate"));
    if (average.over)
        reader->format.rate = average;
    double seconds = strtod(json_text(cJSON_GetObjectItem(report, "format"), "duration"), NULL);
    reader->frame_count =
        (int64_t)MIN(seconds * reader->format.rate.over / reader->format.rate.under, 1e12);
}

static void read_probe(struct video_reader *reader, struct child *probe)
{
    char text[16384];
    size_t length = 0;
    for (ssize_t got; (got = read(probe->pipe, text + length, sizeof text - length)) > 0;)
        length += got;
    cJSON *report = cJSON_ParseWithLength(text, length);
    learn(reader, report);
    cJSON_Delete(report);
}

static bool start_decoder(struct video_reader *reader, const struct reader_params *params,
                          struct error *error)
{
    char filter[160] = "null";
    if (params->max_side)
        text_format(filter, sizeof filter,
                    "scale='min(iw,%d)':'min(ih,%d)':force_original_aspect_ratio=decrease",
                    params->max_side, params->max_side);
    const char *decode[] = {
        "ffmpeg",      "-nostdin", "-v",      "error", "-stream_loop", params->loop ? "-1" : "0",
        INPUT,         "-map",     "0:V:0?",  "-vf",   filter,         "-fps_mode",
        "passthrough", "-pix_fmt", "yuv420p", "-f",    "yuv4mpegpipe", "-",
        NULL};
    const char *describe[] = {"ffprobe",
                              "-v",
                              "error",
                              "-of",
                              "json",
                              "-show_entries",
                              "stream=codec_type,color_space,avg_frame_rate:format=duration",
                              INPUT,
                              NULL};
    struct child_files files = {fileno(reader->file), CHILD_PIPE, CHILD_NOTHING};
    struct child probe = {};
    if (!child_start(&reader->decoder, decode, files, error) ||
        !child_start(&probe, describe, files, error))
        return false;

    reader->stream = checked(fdopen(fcntl(reader->decoder.pipe, F_DUPFD_CLOEXEC, 0), "r"));
    bool decoding = read_header(reader->stream, &reader->format);
    if (decoding)
        read_probe(reader, &probe);
    child_stop(&probe);
    if (decoding)
        return true;
    if (child_finish(&reader->decoder, error))
        return error_set(error, "has no frames");
    return error_set(error, "is not a video that ffmpeg can read (%s)", error->text);
}

static bool open_stream(struct video_reader *reader, const struct reader_params *params,
                        struct error *error)
{
    struct stat status;
    reader->file = fopen(strcmp(params->path, "-") ? params->path : "/dev/stdin", "re");
    if (!reader->file || fstat(fileno(reader->file), &status) != 0)
        return error_set(error, "%m");
    if (S_ISDIR(status.st_mode))
        return error_set(error, "is a folder, not a video");

    const struct size *size = &reader->format.size;
    if (read_header(reader->file, &reader->format) &&
        (!params->max_side || MAX(size->width, size->height) <= params->max_side))
        reader->stream = reader->file;
    else if (!S_ISREG(status.st_mode))
        return error_set(error, "a pipe must carry 8-bit 4:2:0 Y4M");
    else if (!start_decoder(reader, params, error))
        return false;

    if (MAX(size->width, size->height) > VIDEO_MAX_SIDE)
        return error_set(error, "is %dx%d, and the limit is %d a side", size->width, size->height,
                         VIDEO_MAX_SIDE);
    if (reader->stream == reader->file)
        reader->frame_count =
            status.st_size / (int64_t)(video_frame_bytes(*size) + strlen("FRAME\n"));
    return true;
}

bool video_reader_open(struct video_reader *reader, const struct reader_params *params,
                       struct error *error)
{
    *reader = (struct video_reader){.path = params->path};
    if (open_stream(reader, params, error))
        return true;
    video_reader_close(reader);
    return error_set(error, "%s: %s", params->path, error->text);
}

void video_reader_close(struct video_reader *reader)
{
    child_stop(&reader->decoder);
    if (reader->stream && reader->stream != reader->file)
        fclose(reader->stream);
    if (reader->file)
        fclose(reader->file);
    reader->file = reader->stream = NULL;
}

static enum read_result at_end(struct video_reader *reader, bool mid_frame, struct error *error)
{
    if (!child_finish(&reader->decoder, error))
        error_set(error, "%s: cannot be decoded: %s", reader->path, error->text);
    else if (mid_frame)
        error_set(error, "%s: frame %jd is damaged or cut short", reader->path,
                  (intmax_t)reader->frames_read + 1);
    else if (reader->frames_read == 0)
        error_set(error, "%s: has no frames", reader->path);
    else
        return READ_END;
    return READ_FAILED;
}

enum read_result video_reader_next(struct video_reader *reader, uint8_t *bytes, struct frame *frame,
                                   struct error *error)
{
    char marker[256];
    struct size size = reader->format.size, chroma = size_divided(size, 2);
    if (!fgets(marker, sizeof marker, reader->stream))
        return at_end(reader, ferror(reader->stream), error);
    if (strncmp(marker, "FRAME", 5) != 0 ||
        fread(bytes, video_frame_bytes(size), 1, reader->stream) != 1)
        return at_end(reader, true, error);

    const uint8_t *blue = bytes + (size_t)size.width * size.height;
    *frame = (struct frame){
        .format = FRAME_YUV420,
        .size = size,
        .colour = reader->format.colour,
        .planes = {{bytes, size.width},
                   {blue, chroma.width},
                   {blue + (size_t)chroma.width * chroma.height, chroma.width}},
        .time_ns = video_frame_time_ns(reader->format.rate, reader->frames_read++),
    };
    return READ_FRAME;
}
