#include "base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, MESSAGE_BYTES = 4096 };

static int spawn(struct child *child, const char *const *words, struct child_files files,
                 int their_end)
{
    const int given[] = {files.input, files.output, child->messages, files.extra};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < (int)ARRAY_LEN(given); fd++)
        if (given[fd] == CHILD_NOTHING)
            posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions,
                                             given[fd] == CHILD_PIPE ? their_end : given[fd], fd);

    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    /* In a group of its own, it is spared a Ctrl-C that we mean to handle. */
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETPGROUP);

    int failure =
        posix_spawnp(&child->pid, words[0], &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool child_start(struct child *child, const char *const *words, struct child_files files,
                 struct error *error)
{
    int ends[2], ours = files.input == CHILD_PIPE;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, "cannot start %s: %m", words[0]);
    fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
    *child = (struct child){.pipe = ends[ours],
                            .messages = memfd_create("messages", MFD_CLOEXEC | MFD_ALLOW_SEALING)};
    /* A damaged video that loops for months must not fill the memory with complaints. */
    if (ftruncate(child->messages, MESSAGE_BYTES) == 0)
        fcntl(child->messages, F_ADD_SEALS, F_SEAL_GROW);

    int failure = spawn(child, words, files, ends[!ours]);
    close(ends[!ours]);
    if (!failure)
        return true;
    close(child->pipe);
    close(child->messages);
    *child = (struct child){};
    return error_set(error, "cannot start %s: %s", words[0],
                     failure == ENOENT ? "it is not installed" : strerror(failure));
}

/* ffmpeg starts a line with `[decoder @ 0x55d0] ` or with the name that it was given. */
static const char *without_prefixes(const char *line)
{
    for (const char *end; (*line == '[' && (end = strstr(line, "] "))) ||
                          (!strncmp(line, "/dev/", 5) && (end = strstr(line, ": ")));)
        line = end + 2;
    return line;
}

bool child_finish(struct child *child, struct error *error)
{
    if (!child->pid)
        return true;
    int status = 0;
    char said[MESSAGE_BYTES] = "";
    close(child->pipe);
    TEMP_FAILURE_RETRY(waitpid(child->pid, &status, 0));
    bool heard = pread(child->messages, said, sizeof said - 1, 0) > 0 && *said;
    close(child->messages);
    *child = (struct child){};
    said[strcspn(said, "\n")] = '\0';
    return status == 0 || error_set(error, "%s", heard ? without_prefixes(said) : "it was stopped");
}

void child_stop(struct child *child)
{
    struct error ignored;
    if (child->pid)
        kill(child->pid, SIGKILL);
    child_finish(child, &ignored);
}
