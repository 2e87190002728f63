#include "service/socket_path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PATIENCE_S = 20 };

bool socket_address(int place, struct sockaddr_un *address, struct error *error)
{
    const char *named = getenv("MOSHBOX_SOCKET"), *runtime = getenv("XDG_RUNTIME_DIR");
    char path[512];
    if (named && *named)
        text_format(path, sizeof path, "%s", place == 0 ? named : "");
    else if (place == 0)
        text_format(path, sizeof path, "/run/moshbox/control");
    else
        text_format(path, sizeof path, "%s/moshbox/control", runtime && *runtime ? runtime : "~");
    if (*path == '~' && getenv("HOME"))
        text_format(path, sizeof path, "%s/.moshbox/control", getenv("HOME"));
    if (place > 1 || !*path || *path == '~')
        return false;
    if (strlen(path) >= sizeof address->sun_path)
        return error_set(error, "%s: a socket's path can have at most %zu bytes", path,
                         sizeof address->sun_path - 1);
    *address = (struct sockaddr_un){AF_UNIX};
    memcpy(address->sun_path, path, strlen(path));
    return true;
}

int socket_connect(const struct sockaddr_un *address)
{
    struct timeval patience = {PATIENCE_S};
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    if (connect(fd, (const struct sockaddr *)address, sizeof *address) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}
