/* Where the control socket is. */
#pragma once

#include <sys/un.h>

#include "base/error.h"

/* Fills in the choice at this place: MOSHBOX_SOCKET alone if that is set, and otherwise the
 * service's, then one for a piece that this user has started by hand. False past the last. */
bool socket_address(int place, struct sockaddr_un *address, struct error *error);

/* A connected socket, or -1 with errno set. */
int socket_connect(const struct sockaddr_un *address);
