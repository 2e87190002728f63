#include "media/photo.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/child.h"
#include "base/random.h"
#include "base/replace.h"

enum { MAX_TRIES = 16 };

static bool decode(int fd, struct size size, uint8_t *rgba, struct error *error)
{
    char filter[200];
    text_format(filter, sizeof filter,
                "scale=%1$d:%2$d:force_original_aspect_ratio=increase:flags=bicubic+accurate_rnd,"
                "format=rgba,crop=%1$d:%2$d,"
                "premultiply=inplace=1",
                size.width, size.height);
    const char *words[] = {
        "nice",  "-n",         "15",         "ffmpeg",      "-nostdin",  "-v",
        "error", "-timelimit", "60",         "-max_pixels", "210000000", "-protocol_whitelist",
        "file",  "-i",         "/dev/stdin", "-frames:v",   "1",         "-vf",
        filter,  "-pix_fmt",   "rgba",       "-f",          "rawvideo",  "-",
        NULL};
    struct child child;
    if (!child_start(&child, words, (struct child_files){fd, CHILD_PIPE, CHILD_NOTHING}, error))
        return false;
    size_t left = (size_t)4 * size.width * size.height;
    for (ssize_t got; left && (got = read(child.pipe, rgba, left)) > 0; rgba += got)
        left -= got;
    if (!child_finish(&child, error))
        return error_set(error, "is not a picture that ffmpeg can read (%s)", error->text);
    return left == 0 || error_set(error, "holds no picture");
}

bool photo_read(const char *path, struct size size, uint8_t *rgba, struct error *error)
{
    struct stat status;
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    bool read = fd < 0 || fstat(fd, &status) != 0 ? error_set(error, "%m")
                : !S_ISREG(status.st_mode)        ? error_set(error, "is not a regular file")
                                                  : decode(fd, size, rgba, error);
    if (fd >= 0)
        close(fd);
    return read || error_set(error, "%s: %s", path, error->text);
}

/* Hidden files include the ._photo.jpg that a Mac leaves beside each picture. */
static bool is_picture(const struct dirent *entry)
{
    static const char *const extensions[] = {".jpg", ".jpeg", ".png",  ".webp",
                                             ".bmp", ".tif",  ".tiff", ".gif"};
    for (size_t i = 0; i < ARRAY_LEN(extensions); i++)
        if (strcasecmp(path_extension(entry->d_name), extensions[i]) == 0)
            return *entry->d_name != '.' && entry->d_type != DT_DIR;
    return false;
}

static uint32_t shuffled_place(const struct album *album, const char *name)
{
    struct random random = {album->seed};
    for (; *name; name++)
        random.state ^= random_next(&random) + (uint64_t)*name;
    return random_next(&random);
}

static bool comes_before(const struct album *album, const char *a, const char *b)
{
    uint32_t place_a = shuffled_place(album, a), place_b = shuffled_place(album, b);
    return album->shuffled && place_a != place_b ? place_a < place_b : strverscmp(a, b) < 0;
}

/* The first name after `after`, or the first of all if that is empty. False if there is none. */
static bool first_after(const struct album *album, DIR *folder, const char *after, char name[256])
{
    *name = '\0';
    rewinddir(folder);
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (is_picture(entry) && (!*after || comes_before(album, after, entry->d_name)) &&
            (!*name || comes_before(album, entry->d_name, name)))
            text_format(name, 256, "%s", entry->d_name);
    return *name;
}

static bool advance(struct album *album, DIR *folder)
{
    char name[256];
    bool found = first_after(album, folder, album->last, name);
    /* A new shuffle, and not one that starts with the picture just shown. */
    for (int tries = 0; !found && tries < MAX_TRIES; tries++) {
        album->seed++;
        found = first_after(album, folder, "", name) && strcmp(name, album->last) != 0;
    }
    memcpy(album->last, name, sizeof name);
    return *name;
}

bool album_read_next(struct album *album, const char *folder, struct size size, uint8_t *rgba,
                     struct error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return error_set(error, "%s: %m", folder);
    char path[PATH_MAX] = "", before[PATH_MAX];
    bool read = false;
    *error->text = '\0';
    for (int tries = 0; !read && tries < MAX_TRIES; tries++) {
        if (!advance(album, listing)) {
            error_set(error, "%s: holds no JPEG, PNG, WebP, TIFF, BMP or GIF pictures", folder);
            break;
        }
        memcpy(before, path, sizeof path);
        text_format(path, sizeof path, "%s/%s", folder, album->last);
        if (strcmp(path, before) == 0)
            break;
        read = photo_read(path, size, rgba, error);
    }
    closedir(listing);
    return read;
}
