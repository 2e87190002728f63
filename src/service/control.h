/* The control socket. A request is a line of text, and a reply is a line of JSON. A client that
 * sends too much, or does not take its replies, is dropped; none can hold up the loop. */
#pragma once

#include <cjson/cJSON.h>
#include <systemd/sd-event.h>

#include "base/error.h"

enum { CONTROL_MAX_CLIENTS = 32, REQUEST_CAPACITY = 1024 };

/* Clients are numbered from 0 to CONTROL_MAX_CLIENTS - 1, and a number is reused once it has gone.
 */
struct control_listener {
    /* False for a client that should give way if there are too many. */
    bool (*on_request)(int client, char *line, void *user);
    void (*on_gone)(int client, void *user);
    void *user;
};

struct control;

/* Only its owner and its group may connect. Fails if another piece is listening there. */
struct control *control_create(sd_event *loop, const struct control_listener *listener,
                               struct error *error);
void control_destroy(struct control *control);

/* Takes the reply. `fd` goes with it, unless it is -1. */
void control_reply(struct control *control, int client, cJSON *reply, int fd);
