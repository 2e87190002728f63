/* The commands that only pass a word to the running piece. */
#include <stdlib.h>

#include "commands/commands.h"
#include "service/client.h"

static int run(const struct invocation *invocation)
{
    struct error error;
    const char *verb = invocation->command == &look_command ? "browse" : invocation->command->name;
    struct client *client = client_connect(&error);
    bool done =
        client && client_tell(client, verb,
                              invocation->operand_count ? invocation->operands[0] : NULL, &error);
    client_destroy(client);
    return done ? EXIT_SUCCESS : command_failed(&error);
}

const struct command press_command = {
    .name = "press",
    .arguments = "[GESTURE]",
    .summary = "Hold a gesture, by default mosh, until `release`",
    .max_operands = 1,
    .run = run,
};

const struct command release_command = {
    .name = "release",
    .arguments = "",
    .summary = "Let go of what `press` holds",
    .run = run,
};

const struct command look_command = {
    .name = "look",
    .arguments = "next|previous|1|2|3|NAME|back",
    .summary = "Turn the pages of `view = looks`, or take one look full screen",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
