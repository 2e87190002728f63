#include "tune/rehearsal.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "media/reader.h"

static int play(const char *clip, struct piece_params params)
{
    char source[TEXT_CAPACITY + 32];
    text_format(source, sizeof source, "camera.source=%s", clip);
    const char **sets = checked(calloc(params.set_count + 2, sizeof *sets));
    memcpy(sets, params.sets, params.set_count * sizeof *sets);
    sets[params.set_count++] = source;
    sets[params.set_count++] = "display.output=none";
    params.sets = sets;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    int status = piece_run(&params);
    free(sets);
    return status;
}

struct client *rehearsal_start(const char *clip, const struct piece_params *params, pid_t *pid,
                               struct error *error)
{
    struct video_reader reader = {};
    if (strcmp(clip, "demo") != 0 &&
        !video_reader_open(&reader, &(struct reader_params){clip}, error))
        return NULL;
    video_reader_close(&reader);

    char folder[] = "/tmp/moshbox-XXXXXX", socket[sizeof folder + 16];
    if (!mkdtemp(folder)) {
        error_set(error, "/tmp: %m");
        return NULL;
    }
    text_format(socket, sizeof socket, "%s/control", folder);
    setenv("MOSHBOX_SOCKET", socket, true);
    if ((*pid = fork()) == 0)
        exit(play(clip, *params));

    struct client *client = NULL;
    while (*pid > 0 && !(client = client_connect(error)) && waitpid(*pid, NULL, WNOHANG) == 0)
        usleep(10000);
    /* With its name gone, the socket is ours alone, and nothing is left behind. */
    unlink(socket);
    rmdir(folder);
    if (!client) {
        *pid = 0;
        error_set(error, "the clip could not be played");
    }
    return client;
}

void rehearsal_stop(pid_t pid)
{
    if (pid > 0 && kill(pid, SIGTERM) == 0)
        waitpid(pid, NULL, 0);
}
