#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "commands/commands.h"

static const struct command *const commands[] = {
    &run_command,   &render_command,  &check_command, &list_command,     &status_command,
    &press_command, &release_command, &look_command,  &snapshot_command, &record_command,
    &tune_command,  &doctor_command,  &bench_command,
};

static void print_usage(FILE *out)
{
    fprintf(out, "usage: moshbox COMMAND [ARGUMENTS]\n\n"
                 "Datamoshes a live camera, on a Raspberry Pi, when a button or sensor fires.\n\n");
    for (size_t i = 0; i < ARRAY_LEN(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fprintf(out, "\n`moshbox COMMAND --help` says more. `moshbox --version` gives the version.\n");
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (!strcmp(argv[1], "--version")) {
        puts("moshbox " MOSHBOX_VERSION);
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; i < ARRAY_LEN(commands); i++)
        if (!strcmp(argv[1], commands[i]->name))
            return command_run(commands[i], argc - 1, argv + 1);
    log_error("unknown command %s; see `moshbox --help`", argv[1]);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN); /* a child or client that has gone is an error to report */
    /* libcamera would repeat itself at every retry; moshbox reports each fault once. */
    if (!getenv("MOSHBOX_DEBUG"))
        setenv("LIBCAMERA_LOG_LEVELS", "*:FATAL", false);
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 && status == EXIT_SUCCESS) {
        log_error("cannot write to standard output: %m");
        return EXIT_FAILURE;
    }
    return status;
}
