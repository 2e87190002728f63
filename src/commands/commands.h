/* The subcommands, and what they share. */
#pragma once

#include <getopt.h>

#include "settings/config.h"

enum { EXIT_USAGE = 2 };

struct invocation;

struct command {
    const char *name;
    const char *arguments; /* for the usage line, such as "[FILE] [--print]" */
    const char *summary;   /* one short line */
    const char *help;      /* the rest of --help: the options, and anything else worth saying */
    bool takes_settings;   /* -c FILE and --set */
    int min_operands, max_operands;
    /* Long options of its own, ended by a zeroed row; each `val` is a letter other than c and h. */
    const struct option *options;
    int (*run)(const struct invocation *invocation);
};

struct given_option {
    int letter;
    const char *value; /* or NULL */
};

/* A command line that has passed the checks that `struct command` describes. */
struct invocation {
    const struct command *command;
    char *const *operands;
    int operand_count;
    const struct given_option *options; /* its own, in order */
    int option_count;
    const char *config_path; /* from -c, or NULL */
    const char *const *sets;
    int set_count;
};

/* Parses the words after the program's name, and runs the command. Returns the exit status. */
int command_run(const struct command *command, int argc, char **argv);

/* The last use of one of the command's own options, or NULL. */
const struct given_option *invocation_option(const struct invocation *invocation, int letter);

/* Logs the message, points to --help, and returns EXIT_USAGE. */
int usage_error(const struct invocation *invocation, const char *format, ...) PRINTF_LIKE(2);

/* Logs the error, and returns EXIT_FAILURE. */
int command_failed(const struct error *error);

/* Both log every fault, and give NULL if the file cannot be read. The second also gives NULL if
 * there is any fault. */
struct config *invocation_read_config(const struct invocation *invocation);
struct config *invocation_load_config(const struct invocation *invocation);

extern const struct command bench_command, check_command, doctor_command, list_command,
    look_command, press_command, record_command, release_command, render_command, run_command,
    snapshot_command, status_command, tune_command;
