#include "base/log.h"
#include "commands/commands.h"
#include "service/piece.h"

static int run(const struct invocation *invocation)
{
    log_set_level(LOG_INFO);
    return piece_run(&(struct piece_params){invocation->config_path, invocation->sets,
                                            invocation->set_count,
                                            invocation_option(invocation, 'd') != NULL});
}

const struct command run_command = {
    .name = "run",
    .arguments = "[--need-display]",
    .summary = "Run the installation",
    .help = "  --need-display           ends with status 3, rather than waiting, if there is no "
            "screen\n",
    .takes_settings = true,
    .options = (const struct option[]){{"need-display", no_argument, NULL, 'd'}, {}},
    .run = run,
};
