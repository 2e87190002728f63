/* A private piece that plays a clip offscreen, for tuning with nothing running. */
#pragma once

#include <sys/types.h>

#include "service/client.h"
#include "service/piece.h"

/* Starts it in a process of its own, which ends with this one. `clip` may be "demo". */
struct client *rehearsal_start(const char *clip, const struct piece_params *params, pid_t *pid,
                               struct error *error);

/* Does nothing for zero. */
void rehearsal_stop(pid_t pid);
