/* The other end of the control socket, for commands that talk to a running piece. */
#pragma once

#include "base/error.h"
#include "base/geometry.h"
#include "base/json.h"

struct client;

/* Connects to MOSHBOX_SOCKET, or to the usual place. Calls block, for a few seconds at most. */
struct client *client_connect(struct error *error);
void client_destroy(struct client *client);

/* Sends a request, and returns the reply for cJSON_Delete(). NULL if it was refused, or the piece
 * has gone. `argument` may be NULL.
 *
 *   status             what `status --json` prints; config.path is the INI's absolute path, or null
 *   press [GESTURE]    holds a gesture until `release`
 *   hold [GESTURE]     the same, but it is also released when this connection closes
 *   release
 *   browse WORD        steers `view = looks`
 *   prepare            starts keeping the past and the room, so that any gesture is ready
 *   set NAME=VALUE     as --set; lasts until `revert`, or until this connection closes
 *   revert [NAME]      drops that `set` of this connection, or all of them
 *   reload             reads the INI again, now
 *   settings           {"ini": what config_print() writes for the settings in effect}
 *   grab KIND          the next picture, upright: still, video or preview, as grab.h describes them
 */
cJSON *client_request(struct client *client, const char *verb, const char *argument,
                      struct error *error);

/* The same, for a request whose reply says nothing. */
bool client_tell(struct client *client, const char *verb, const char *argument,
                 struct error *error);

/* Whether the piece has gone, so that no further request can succeed. */
bool client_is_lost(const struct client *client);

struct client_picture {
    struct size size;
    const uint8_t *pixels; /* four bytes each, from the top; lasts until the next picture */
    int64_t time_ns;
};

/* `grab` in two halves, so that the next picture can be asked for ahead of time. */
bool client_ask_picture(struct client *client, const char *kind, struct error *error);
bool client_take_picture(struct client *client, struct client_picture *picture,
                         struct error *error);
