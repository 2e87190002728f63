#include "service/client.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "service/control.h"
#include "service/socket_path.h"

enum { REPLY_CAPACITY = 1 << 19 };

struct client {
    int fd, attached;
    bool lost;
    void *picture;
    size_t picture_bytes;
    char reply[REPLY_CAPACITY];
};

struct client *client_connect(struct error *error)
{
    struct sockaddr_un address;
    int fd = -1;
    error_set(error, "moshbox is not running");
    for (int place = 0; fd < 0 && socket_address(place, &address, error); place++) {
        fd = socket_connect(&address);
        if (fd < 0 && errno == EACCES)
            error_set(error, "%s: %m; use sudo, or `sudo adduser $USER moshbox` and log in again",
                      address.sun_path);
        else if (fd < 0 && place == 0)
            error_set(error, "moshbox is not running (%s: %m)", address.sun_path);
    }
    if (fd < 0)
        return NULL;
    struct client *client = checked(calloc(1, sizeof *client));
    client->fd = fd;
    client->attached = -1;
    return client;
}

static void drop_attachments(struct client *client)
{
    if (client->attached >= 0)
        close(client->attached);
    if (client->picture)
        munmap(client->picture, client->picture_bytes);
    client->attached = -1;
    client->picture = NULL;
}

void client_destroy(struct client *client)
{
    if (!client)
        return;
    drop_attachments(client);
    close(client->fd);
    free(client);
}

bool client_is_lost(const struct client *client)
{
    return client->lost;
}

static bool lose(struct client *client, bool timed_out, struct error *error)
{
    client->lost = true;
    return error_set(error, timed_out ? "the piece does not answer" : "the piece has stopped");
}

static bool send_request(struct client *client, const char *verb, const char *argument,
                         struct error *error)
{
    char line[REQUEST_CAPACITY + 1];
    text_format(line, sizeof line, "%s %s\n", verb, argument ? argument : "");
    if (strlen(line) >= REQUEST_CAPACITY || strcspn(line, "\r\n") != strlen(line) - 1)
        return error_set(error, "the request is too long, or more than one line");
    return (!client->lost &&
            send(client->fd, line, strlen(line), MSG_NOSIGNAL) == (ssize_t)strlen(line)) ||
           lose(client, false, error);
}

/* A read ends at a message that brings a file, so pictures asked for ahead arrive one by one. */
static ssize_t receive(struct client *client, size_t length)
{
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(int))];
    } attachment = {};
    struct iovec space = {client->reply + length, sizeof client->reply - length};
    struct msghdr message = {.msg_iov = &space,
                             .msg_iovlen = 1,
                             .msg_control = &attachment,
                             .msg_controllen = sizeof attachment};
    ssize_t got = recvmsg(client->fd, &message, MSG_CMSG_CLOEXEC);
    if (got > 0 && CMSG_FIRSTHDR(&message)) {
        drop_attachments(client);
        memcpy(&client->attached, CMSG_DATA(&attachment.header), sizeof(int));
    }
    return got;
}

static cJSON *receive_reply(struct client *client, struct error *error)
{
    size_t length = 0;
    while (length == 0 || client->reply[length - 1] != '\n') {
        ssize_t got = receive(client, length);
        if (got <= 0) {
            lose(client, got < 0 && errno == EAGAIN, error);
            return NULL;
        }
        length += got;
    }
    cJSON *reply = cJSON_ParseWithLength(client->reply, length);
    if (reply && !*json_text(reply, "error"))
        return reply;
    error_set(error, "%s", reply ? json_text(reply, "error") : "what answers is not moshbox");
    cJSON_Delete(reply);
    return NULL;
}

cJSON *client_request(struct client *client, const char *verb, const char *argument,
                      struct error *error)
{
    return send_request(client, verb, argument, error) ? receive_reply(client, error) : NULL;
}

bool client_tell(struct client *client, const char *verb, const char *argument, struct error *error)
{
    cJSON *reply = client_request(client, verb, argument, error);
    bool done = reply != NULL;
    cJSON_Delete(reply);
    return done;
}

bool client_ask_picture(struct client *client, const char *kind, struct error *error)
{
    return send_request(client, "grab", kind, error);
}

bool client_take_picture(struct client *client, struct client_picture *picture, struct error *error)
{
    drop_attachments(client);
    cJSON *reply = receive_reply(client, error);
    if (!reply)
        return false;
    *picture = (struct client_picture){
        {(int)json_number(reply, "width"), (int)json_number(reply, "height")},
        .time_ns = seconds_to_ns(json_number(reply, "time_s"))};
    cJSON_Delete(reply);
    client->picture_bytes = (size_t)4 * picture->size.width * picture->size.height;
    void *pixels = mmap(NULL, client->picture_bytes, PROT_READ, MAP_SHARED, client->attached, 0);
    if (pixels == MAP_FAILED)
        return error_set(error, "cannot read the picture: %m");
    picture->pixels = client->picture = pixels;
    return true;
}
