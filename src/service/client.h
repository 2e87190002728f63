/* The other end of the control socket, for commands that talk to a running piece. */
#pragma once

#include <cjson/cJSON.h>

#include "base/error.h"
#include "base/geometry.h"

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
 *   prepare            gets every gesture ready to play
 *   set NAME=VALUE     as --set; lasts until `revert`, or until this connection closes
 *   revert [NAME]      drops that `set` of this connection, or all of them
 *   reload             reads the INI again, now
 *   settings           {"ini": what config_print() writes for the settings in effect}
 */
cJSON *client_request(struct client *client, const char *verb, const char *argument,
                      struct error *error);

struct client_picture {
    struct size size;
    const uint8_t *rgba; /* packed, from the top; lasts until the client's next call */
    int64_t time_ns;
};

/* The next picture on screen, upright, scaled down to fit `max_side` unless that is zero. */
bool client_grab(struct client *client, int max_side, struct client_picture *picture,
                 struct error *error);
