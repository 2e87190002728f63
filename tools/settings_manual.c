/* Prints every INI key, from the option table.   usage: settings_manual markdown|man */
#include <stdio.h>
#include <string.h>

#include "settings/address.h"

static bool man;

static void print_heading(const char *section)
{
    const char *name = section_is_named(section) ? " NAME" : "";
    if (man)
        printf(".SS [%s%s]\n", section, name);
    else
        printf("\n### [%s%s]\n\n| key | default | allowed | meaning |\n|---|---|---|---|\n",
               section, name);
}

static void print_option(const struct option_spec *option)
{
    char allowed[TEXT_CAPACITY];
    const char *live =
        option->flags & OPTION_LIVE && !section_is_named(option->section) ? " (live)" : "";
    const char *quote = *option->fallback ? "`" : "";
    option_describe(option, allowed);
    if (option->unit)
        text_append(allowed, sizeof allowed, " %s", option->unit);
    if (man)
        printf(".TP\n\\fB%s\\fR = %s%s\n%s\nAllowed: %s.\n", option->key, option->fallback, live,
               option->help, allowed);
    else
        printf("| `%s`%s | %s%s%s | %s | %s |\n", option->key, live, quote, option->fallback, quote,
               allowed, option->help);
}

int main(int argc, char **argv)
{
    man = argc > 1 && strcmp(argv[1], "man") == 0;
    for (const struct option_spec *option = options; option->key; option++) {
        if (option == options || strcmp(option->section, option[-1].section) != 0)
            print_heading(option->section);
        print_option(option);
    }
    return 0;
}
