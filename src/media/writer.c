#include "media/writer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "media/planes.h"

enum { MAX_WORDS = 48 };

struct words {
    const char *list[MAX_WORDS];
    int count;
};

#define ADD(words, ...) add_words(words, (const char *const[]){__VA_ARGS__, NULL})

static void add_words(struct words *words, const char *const *more)
{
    while (*more)
        words->list[words->count++] = *more++;
}

static bool is_one_of(const char *extension, const char *list)
{
    char word[16];
    text_format(word, sizeof word, "%s ", extension);
    return *extension && strcasestr(list, word);
}

static void add_video_words(struct words *words, const struct writer_params *params)
{
    /* Y4M cannot name its matrix. Given -colorspace, ffmpeg 7 would convert, and not just tag. */
    static const char *const tags[] = {[COLOUR_BT601] = "setparams=colorspace=smpte170m",
                                       [COLOUR_BT709] = "setparams=colorspace=bt709",
                                       [COLOUR_BT2020] = "setparams=colorspace=bt2020nc"};
    const char *extension = path_extension(params->path);
    struct size size = params->format.size;
    ADD(words, "-f", "yuv4mpegpipe", "-i", "pipe:0");
    if (params->sound)
        ADD(words, "-protocol_whitelist", "file", "-vn", "-sn", "-dn", "-i", "/dev/fd/3");
    if (params->sound && params->copy_sound)
        ADD(words, "-c:a", "copy");
    ADD(words, "-vf", tags[params->format.colour.model]);

    if (is_one_of(extension, ".mp4 .m4v .mov .mkv ")) {
        ADD(words, "-c:v", "libx264", "-crf", "16", "-preset",
            params->hurry ? "ultrafast" : "veryfast");
        if (size.width % 2 || size.height % 2) /* H.264 has no 4:2:0 at odd sizes */
            ADD(words, "-pix_fmt", "yuv444p");
    } else if (is_one_of(extension, ".webm ")) {
        ADD(words, "-crf", "24", "-b:v", "0", "-cpu-used", "5");
    } else {
        ADD(words, "-q:v", "2");
    }
}

static bool start_encoder(struct video_writer *writer, const struct writer_params *params,
                          struct error *error)
{
    char size[32], output[PATH_MAX + 8];
    struct words words = {};
    text_format(size, sizeof size, "%dx%d", writer->size.width, writer->size.height);
    text_format(output, sizeof output, "file:%s", writer->replacement.draft);
    if (params->hurry)
        ADD(&words, "nice", "-n", "15");
    ADD(&words, "ffmpeg", "-v", "error", "-y");
    if (writer->planes)
        add_video_words(&words, params);
    else
        ADD(&words, "-f", "rawvideo", "-pix_fmt", "rgb0", "-s", size, "-i", "pipe:0", "-q:v", "2",
            "-update", "1");
    ADD(&words, "-fflags", "+bitexact", output);

    struct child_files files = {CHILD_PIPE, CHILD_NOTHING,
                                params->sound ? fileno(params->sound) : CHILD_NOTHING};
    if (!child_start(&writer->encoder, words.list, files, error))
        return error_set(error, "%s: %s", writer->path, error->text);
    writer->stream = fdopen(fcntl(writer->encoder.pipe, F_DUPFD_CLOEXEC, 0), "w");
    return true;
}

bool video_writer_open(struct video_writer *writer, const struct writer_params *params,
                       struct error *error)
{
    const struct video_format *format = &params->format;
    const char *extension = path_extension(params->path);
    bool piped = strcmp(params->path, "-") == 0, still = format->colour.model == COLOUR_RGB;
    *writer = (struct video_writer){.path = params->path, .size = format->size};
    if (!still)
        writer->planes = checked(malloc(video_frame_bytes(format->size)));
    if (!piped && !replacement_begin(&writer->replacement, params->path, error))
        return false;

    bool plain = !still && (piped || is_one_of(extension, ".y4m ") ||
                            (writer->replacement.direct && !*extension));
    if (!plain && (!*extension ||
                   still != is_one_of(extension, ".png .jpg .jpeg .bmp .tif .tiff .webp .ppm ")))
        return error_set(error, "%s: end the name in %s", params->path,
                         still ? "a picture's extension, such as .png or .jpg"
                               : "a video's extension, such as .mp4 or .y4m");
    if (plain)
        writer->stream =
            piped ? fdopen(dup(STDOUT_FILENO), "w") : fopen(writer->replacement.draft, "we");
    else if (!start_encoder(writer, params, error))
        return false;
    if (!writer->stream)
        return error_set(error, "%s: %m", params->path);
    if (!still)
        fprintf(writer->stream, "YUV4MPEG2 W%d H%d F%d:%d Ip A%d:%d C420jpeg XCOLORRANGE=%s\n",
                format->size.width, format->size.height, format->rate.over, format->rate.under,
                format->pixel_shape.over, format->pixel_shape.under,
                format->colour.full_range ? "FULL" : "LIMITED");
    return true;
}

/* When an encoder gives up, its own complaint says more than our broken pipe. */
static bool finish_stream(struct video_writer *writer, bool written, struct error *error)
{
    if (!written)
        error_set(error, "%m");
    if (fclose(writer->stream) != 0 && written)
        written = error_set(error, "%m");
    writer->stream = NULL;
    if (!child_finish(&writer->encoder, error))
        written = strstr(error->text, "output format")
                      ? error_set(error, "ffmpeg knows no format with this extension")
                      : error_set(error, "ffmpeg cannot write it: %s", error->text);
    return written || error_set(error, "%s: %s", writer->path, error->text);
}

bool video_writer_add(struct video_writer *writer, const uint8_t *pixels, struct error *error)
{
    size_t length = (size_t)4 * writer->size.width * writer->size.height;
    if (writer->planes) {
        planes_split(pixels, writer->size, writer->planes);
        fputs("FRAME\n", writer->stream);
        pixels = writer->planes;
        length = video_frame_bytes(writer->size);
    }
    return fwrite(pixels, length, 1, writer->stream) == 1 || finish_stream(writer, false, error);
}

bool video_writer_commit(struct video_writer *writer, struct error *error)
{
    return finish_stream(writer, true, error) && replacement_commit(&writer->replacement, error);
}

void video_writer_close(struct video_writer *writer)
{
    child_stop(&writer->encoder);
    if (writer->stream)
        fclose(writer->stream);
    replacement_abandon(&writer->replacement);
    free(writer->planes);
    *writer = (struct video_writer){};
}
