#include "service/control.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "service/socket_path.h"

struct peer {
    struct control *control;
    sd_event_source *watch; /* NULL in a free place */
    int fd;
    bool valued;
    uint64_t turn; /* when it was last heard from */
    char line[REQUEST_CAPACITY];
    size_t length;
};

struct control {
    struct control_listener listener;
    struct sockaddr_un address;
    sd_event_source *watch;
    struct peer peers[CONTROL_MAX_CLIENTS];
    uint64_t turns;
};

static void drop(struct peer *peer)
{
    struct control *control = peer->control;
    if (!peer->watch)
        return;
    sd_event_source_disable_unref(peer->watch);
    close(peer->fd);
    *peer = (struct peer){};
    control->listener.on_gone((int)(peer - control->peers), control->listener.user);
}

/* Takes no more than one line from the socket, so that a flood waits its turn with the frames. */
static int on_readable(sd_event_source *, int fd, uint32_t, void *user)
{
    struct peer *peer = user;
    struct control *control = peer->control;
    char *free_space = peer->line + peer->length;
    ssize_t got = recv(fd, free_space, sizeof peer->line - peer->length, MSG_PEEK);
    char *end = got > 0 ? memchr(free_space, '\n', got) : NULL;
    if (got > 0)
        got = recv(fd, free_space, end ? end + 1 - free_space : got, 0);
    if (got <= 0) {
        if (got == 0 || errno != EAGAIN)
            drop(peer);
        return 0;
    }
    peer->length = end ? 0 : peer->length + got;
    if (end) {
        *end = '\0';
        peer->turn = ++control->turns;
        peer->valued |= control->listener.on_request((int)(peer - control->peers), peer->line,
                                                     control->listener.user);
    }
    return 0;
}

static bool gives_way_first(const struct peer *peer, const struct peer *other)
{
    return peer->valued != other->valued ? other->valued : peer->turn < other->turn;
}

static int on_connection(sd_event_source *source, int listener, uint32_t, void *user)
{
    struct control *control = user;
    int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd < 0)
        return 0;
    struct peer *peer = control->peers;
    for (struct peer *other = peer; other < control->peers + CONTROL_MAX_CLIENTS; other++)
        if (gives_way_first(other, peer))
            peer = other;
    drop(peer);
    *peer = (struct peer){control, .fd = fd, .turn = ++control->turns};
    if (sd_event_add_io(sd_event_source_get_event(source), &peer->watch, fd, EPOLLIN, on_readable,
                        peer) < 0)
        close(fd);
    return 0;
}

void control_reply(struct control *control, int client, cJSON *reply, int fd)
{
    struct peer *peer = &control->peers[client];
    char *text = checked(cJSON_PrintUnformatted(reply));
    struct iovec parts[] = {{text, strlen(text)}, {"\n", 1}};
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof fd)];
    } attachment = {{CMSG_LEN(sizeof fd), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(CMSG_DATA(&attachment.header), &fd, sizeof fd);
    struct msghdr message = {.msg_iov = parts,
                             .msg_iovlen = 2,
                             .msg_control = fd < 0 ? NULL : &attachment,
                             .msg_controllen = fd < 0 ? 0 : sizeof attachment};
    /* It is dropped from the loop, not from under whoever is replying. */
    if (peer->watch && sendmsg(peer->fd, &message, MSG_NOSIGNAL) != (ssize_t)strlen(text) + 1)
        shutdown(peer->fd, SHUT_RDWR);
    free(text);
    cJSON_Delete(reply);
}

enum claim { CLAIMED, TAKEN, NOT_ALLOWED };

static enum claim claim(int fd, const struct sockaddr_un *address, struct error *error)
{
    char folder[sizeof address->sun_path];
    struct stat status;
    int rival = socket_connect(address);
    if (rival >= 0) {
        close(rival);
        error_set(
            error,
            "moshbox is already running (%s); `sudo systemctl stop moshbox` stops the service",
            address->sun_path);
        return TAKEN;
    }
    if (errno == ECONNREFUSED && lstat(address->sun_path, &status) == 0 && S_ISSOCK(status.st_mode))
        unlink(address->sun_path);
    memcpy(folder, address->sun_path, sizeof folder);
    mkdir(dirname(folder), 0755);
    /* The file takes its mode from the socket, so it is never open to others, even briefly. */
    if (fchmod(fd, 0660) == 0 && bind(fd, (const struct sockaddr *)address, sizeof *address) == 0 &&
        chmod(address->sun_path, 0660) == 0 && listen(fd, CONTROL_MAX_CLIENTS) == 0)
        return CLAIMED;
    error_set(error, "cannot listen on %s: %m", address->sun_path);
    return NOT_ALLOWED;
}

struct control *control_create(sd_event *loop, const struct control_listener *listener,
                               struct error *error)
{
    struct sockaddr_un address;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    enum claim result = NOT_ALLOWED;
    for (int place = 0; result == NOT_ALLOWED && socket_address(place, &address, error); place++)
        result = claim(fd, &address, error);
    if (result != CLAIMED) {
        close(fd);
        return NULL;
    }
    struct control *control = checked(malloc(sizeof *control));
    *control = (struct control){*listener, address};
    sd_event_add_io(loop, &control->watch, fd, EPOLLIN, on_connection, control);
    sd_event_source_set_io_fd_own(control->watch, true);
    return control;
}

void control_destroy(struct control *control)
{
    if (!control)
        return;
    for (int i = 0; i < CONTROL_MAX_CLIENTS; i++)
        drop(&control->peers[i]);
    unlink(control->address.sun_path);
    sd_event_source_disable_unref(control->watch);
    free(control);
}
