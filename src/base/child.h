/* A helper program, such as ffmpeg. It is given words, never a command line for a shell. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

enum { CHILD_PIPE = -2, CHILD_NOTHING = -1 };

/* Zeroed, it owns nothing. */
struct child {
    pid_t pid;
    int pipe;     /* our end */
    int messages; /* what it has said on standard error */
};

/* What becomes its descriptors 0, 1 and 3. One of them is CHILD_PIPE. */
struct child_files {
    int input, output, extra;
};

/* `words` ends with NULL. */
bool child_start(struct child *child, const char *const *words, struct child_files files,
                 struct error *error);

/* Closes the pipe and waits. If it failed, the error is its first complaint. */
bool child_finish(struct child *child, struct error *error);

/* Ends it at once. */
void child_stop(struct child *child);
