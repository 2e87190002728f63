#include "base/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

static const char *folder_of(const char *path, char folder[PATH_MAX])
{
    text_format(folder, PATH_MAX, "%s", path);
    return dirname(folder);
}

static mode_t usual_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool replacement_begin(struct replacement *replacement, const char *path, struct error *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    *replacement = (struct replacement){.direct = exists && !S_ISREG(old.st_mode)};
    if (exists && S_ISDIR(old.st_mode))
        return error_set(error, "%s: is a folder", path);
    if (exists && access(path, W_OK) != 0)
        return error_set(error, "%s: %m", path);
    if (replacement->direct || !realpath(path, replacement->path))
        text_format(replacement->path, PATH_MAX, "%s", path);
    if (replacement->direct) {
        memcpy(replacement->draft, replacement->path, PATH_MAX);
        return true;
    }

    char folder[PATH_MAX];
    const char *extension = path_extension(path);
    text_format(replacement->draft, PATH_MAX, "%s/.moshbox-XXXXXX%s",
                folder_of(replacement->path, folder), extension);
    int fd = mkostemps(replacement->draft, (int)strlen(extension), O_CLOEXEC);
    if (fd < 0) {
        *replacement->draft = '\0';
        return error_set(error, "%s: cannot write in its folder: %m", path);
    }
    /* FAT has neither owners nor modes, and only root can give a file away. */
    replacement->owner_lost = exists && fchown(fd, old.st_uid, old.st_gid) != 0;
    if (replacement->owner_lost)
        (void)!fchown(fd, (uid_t)-1, old.st_gid);
    fchmod(fd, exists ? old.st_mode & 07777 : usual_mode());
    close(fd);
    return true;
}

static bool flush(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool flushed = fd >= 0 && (fsync(fd) == 0 || errno == EINVAL);
    if (fd >= 0)
        close(fd);
    return flushed;
}

bool replacement_commit(struct replacement *replacement, struct error *error)
{
    char folder[PATH_MAX];
    if (replacement->direct || !*replacement->draft)
        return true;
    if (!flush(replacement->draft) || rename(replacement->draft, replacement->path) != 0)
        return error_set(error, "%s: %m", replacement->path);
    flush(folder_of(replacement->path, folder));
    *replacement->draft = '\0';
    return true;
}

void replacement_abandon(struct replacement *replacement)
{
    if (*replacement->draft && !replacement->direct)
        unlink(replacement->draft);
    *replacement->draft = '\0';
}
