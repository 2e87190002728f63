#include "commands/commands.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "settings/file.h"

enum { SET_OPTION = 256, MAX_OPTIONS = 16 };

static const char settings_help[] =
    "  -c, --config FILE        the INI to use; by default /boot/firmware/moshbox.ini,\n"
    "                           else /etc/moshbox/moshbox.ini\n"
    "  --set SECTION.KEY=VALUE  overrides one key; may be repeated\n";

static void print_help(const struct command *command)
{
    printf("usage: moshbox %s%s%s%s\n\n%s.\n", command->name, *command->arguments ? " " : "",
           command->arguments,
           command->takes_settings ? " [-c FILE] [--set SECTION.KEY=VALUE]..." : "",
           command->summary);
    if (command->help || command->takes_settings)
        printf("\n%s%s", command->takes_settings ? settings_help : "",
               command->help ? command->help : "");
}

int usage_error(const struct invocation *invocation, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    log_error("%s; see `moshbox %s --help`", text, invocation->command->name);
    return EXIT_USAGE;
}

int command_failed(const struct error *error)
{
    log_error("%s", error->text);
    return EXIT_FAILURE;
}

static void list_options(const struct command *command, struct option all[MAX_OPTIONS])
{
    *all++ = (struct option){"help", no_argument, NULL, 'h'};
    if (command->takes_settings) {
        *all++ = (struct option){"config", required_argument, NULL, 'c'};
        *all++ = (struct option){"set", required_argument, NULL, SET_OPTION};
    }
    for (const struct option *own = command->options; own && own->name; own++)
        *all++ = *own;
    *all = (struct option){};
}

static int parse_and_run(const struct command *command, int argc, char **argv,
                         struct given_option *given, const char **sets)
{
    struct invocation invocation = {.command = command, .options = given, .sets = sets};
    struct option all[MAX_OPTIONS];
    list_options(command, all);

    const char *letters = command->takes_settings ? ":hc:" : ":h";
    for (int letter; (letter = getopt_long(argc, argv, letters, all, NULL)) != -1;) {
        switch (letter) {
        case 'h':
            print_help(command);
            return EXIT_SUCCESS;
        case 'c':
            invocation.config_path = optarg;
            break;
        case SET_OPTION:
            sets[invocation.set_count++] = optarg;
            break;
        case ':':
            return usage_error(&invocation, "%s needs a value", argv[optind - 1]);
        case '?':
            if (optopt && strncmp(argv[optind - 1], "--", 2) != 0)
                return usage_error(&invocation, "unknown option -%c", optopt);
            return usage_error(&invocation, "unknown option %s", argv[optind - 1]);
        default:
            given[invocation.option_count++] = (struct given_option){letter, optarg};
        }
    }

    invocation.operands = argv + optind;
    invocation.operand_count = argc - optind;
    if (invocation.operand_count < command->min_operands)
        return usage_error(&invocation, "usage: moshbox %s %s", command->name, command->arguments);
    if (invocation.operand_count > command->max_operands)
        return usage_error(&invocation, "unexpected argument %s",
                           invocation.operands[command->max_operands]);
    return command->run(&invocation);
}

int command_run(const struct command *command, int argc, char **argv)
{
    struct given_option *given = checked(calloc(argc, sizeof *given));
    const char **sets = checked(calloc(argc, sizeof *sets));
    int status = parse_and_run(command, argc, argv, given, sets);
    free(sets);
    free(given);
    return status;
}

const struct given_option *invocation_option(const struct invocation *invocation, int letter)
{
    for (int i = invocation->option_count - 1; i >= 0; i--)
        if (invocation->options[i].letter == letter)
            return &invocation->options[i];
    return NULL;
}

struct config *invocation_read_config(const struct invocation *invocation)
{
    struct error error;
    const char *path = config_file_find(invocation->config_path);
    char *text = path ? text_file_read(path, &error) : NULL;
    if (path && !text) {
        log_error("%s", error.text);
        return NULL;
    }
    struct config *config = config_create(&(struct config_input){
        .path = path, .text = text, .sets = invocation->sets, .set_count = invocation->set_count});
    free(text);
    for (int i = 0; i < config->fault_count; i++)
        log_error("%s", config->faults[i]);
    return config;
}

struct config *invocation_load_config(const struct invocation *invocation)
{
    struct config *config = invocation_read_config(invocation);
    if (!config || config->fault_count == 0)
        return config;
    config_destroy(config);
    return NULL;
}
