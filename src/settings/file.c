#include "settings/file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "settings/config.h"

const char *const config_file_places[] = {"/boot/firmware/moshbox.ini", "/etc/moshbox/moshbox.ini",
                                          NULL};

const char *config_file_find(const char *named)
{
    if (named)
        return named;
    for (const char *const *place = config_file_places; *place; place++)
        if (access(*place, F_OK) == 0)
            return *place;
    return NULL;
}

static bool is_readable(int fd, const char *path, struct stat *status, struct error *error)
{
    if (fd < 0 || fstat(fd, status) != 0)
        return error_set(error, "%s: %m", path);
    if (!S_ISREG(status->st_mode))
        return error_set(error, "%s: is a %s, not a regular file", path,
                         S_ISDIR(status->st_mode) ? "folder" : "pipe or device");
    if (status->st_size > CONFIG_MAX_BYTES)
        return error_set(error, "%s: is larger than the limit of 1 MB", path);
    return true;
}

char *text_file_read(const char *path, struct error *error)
{
    struct stat status = {};
    char *text = NULL;
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (!is_readable(fd, path, &status, error))
        goto fail;

    text = checked(calloc(status.st_size + 1, 1));
    ssize_t length = read(fd, text, status.st_size);
    if (length < 0) {
        error_set(error, "%s: %m", path);
        goto fail;
    }
    if (memchr(text, '\0', length)) {
        error_set(error, "%s: is not UTF-8 text; if it was saved as UTF-16, save it as UTF-8",
                  path);
        goto fail;
    }
    close(fd);
    return text;

fail:
    free(text);
    if (fd >= 0)
        close(fd);
    return NULL;
}
