#include <stdlib.h>

#include "commands/commands.h"

static void print_line(const char *kind, const char *name, const char *about)
{
    printf(*about ? "%-8s %-10s %s\n" : "%-8s %s%s\n", kind, name, about);
}

static int run(const struct invocation *invocation)
{
    struct config *config = invocation_read_config(invocation);
    if (!config)
        return EXIT_FAILURE;
    for (int i = 0; i < config->gesture_count; i++)
        print_line("gesture", config->gestures[i].name, config->gestures[i].settings.gesture.about);
    print_line("look", "none", "The camera as it is.");
    for (int i = 0; i < config->look_count; i++)
        print_line("look", config->looks[i].name, config->looks[i].about);
    int status = config->fault_count ? EXIT_FAILURE : EXIT_SUCCESS;
    config_destroy(config);
    return status;
}

const struct command list_command = {
    .name = "list",
    .arguments = "",
    .summary = "Name the gestures and looks",
    .takes_settings = true,
    .run = run,
};
