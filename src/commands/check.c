#include <stdlib.h>

#include "base/log.h"
#include "commands/commands.h"
#include "render/studio.h"
#include "settings/file.h"

/* Starts the GPU only if the artist has shaders of their own. */
static int count_shader_faults(const struct config *config)
{
    if (!*config->looks[config->look_count - 1].path)
        return 0;
    struct studio studio;
    struct error error;
    int count = 1;
    if (studio_init(&studio, config, false, &error)) {
        count = engine_fault_count(studio.engine);
        for (int i = 0; i < count; i++)
            log_error("%s", engine_fault(studio.engine, i));
    } else {
        log_error("cannot try the looks: %s", error.text);
    }
    studio_finish(&studio);
    return count;
}

static int run(const struct invocation *invocation)
{
    struct invocation named = *invocation;
    if (invocation->operand_count > 0 && invocation->config_path)
        return usage_error(invocation, "name the INI once, with or without -c");
    if (invocation->operand_count > 0)
        named.config_path = invocation->operands[0];
    struct config *config = invocation_read_config(&named);
    if (!config)
        return EXIT_FAILURE;

    int faults = config->fault_count + count_shader_faults(config);
    const char *path = config_file_find(named.config_path);
    if (faults == 0 && invocation_option(invocation, 'p'))
        config_print(config, stdout);
    else if (faults == 0)
        printf("%s: no faults\n", path ? path : "there is no INI, so the defaults apply");
    config_destroy(config);
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}

const struct command check_command = {
    .name = "check",
    .arguments = "[FILE] [--print]",
    .summary = "Report every fault of an INI and its shaders",
    .help = "  --print                  writes the settings in effect, as an INI\n",
    .takes_settings = true,
    .max_operands = 1,
    .options = (const struct option[]){{"print", no_argument, NULL, 'p'}, {}},
    .run = run,
};
