#include "settings/config.h"

#include <stdlib.h>
#include <string.h>

#include "settings/address.h"
#include "settings/lines.h"

void config_destroy(struct config *config)
{
    if (!config)
        return;
    for (int i = 0; i < config->look_count; i++)
        look_finish(&config->looks[i]);
    for (int i = 0; i < config->fault_count; i++)
        free(config->faults[i]);
    for (int i = 0; i < config->shader_file_count; i++)
        free(config->shader_files[i]);
    free(config->looks);
    free(config->triggers);
    free(config->gestures);
    free(config);
}

const struct gesture *config_find_gesture(const struct config *config, const char *name)
{
    for (int i = 0; i < config->gesture_count; i++)
        if (strcasecmp(config->gestures[i].name, name) == 0)
            return &config->gestures[i];
    return NULL;
}

const struct trigger *config_find_trigger(const struct config *config, const char *name)
{
    for (int i = 0; i < config->trigger_count; i++)
        if (strcasecmp(config->triggers[i].name, name) == 0)
            return &config->triggers[i];
    return NULL;
}

/* From the end, so that the artist's copy of a built-in takes its name. */
const struct look *config_find_look(const struct config *config, const char *name)
{
    for (int i = config->look_count - 1; i >= 0 && *name; i--)
        if (!strcasecmp(config->looks[i].name, name) || !strcmp(config->looks[i].path, name))
            return &config->looks[i];
    return NULL;
}

static void print_value(const char *key, const struct option_spec *option, const void *values,
                        FILE *out)
{
    char text[TEXT_CAPACITY], typed[QUOTED_CAPACITY];
    option_format(option, values, text);
    ini_quote(text, typed);
    fprintf(out, "%s =%s%s\n", key, *typed ? " " : "", typed);
}

/* `only` picks options by their place in the table, or is NULL for all. */
static void print_section(const char *section, const char *name, const void *values,
                          const bool *only, FILE *out)
{
    char key[ADDRESS_CAPACITY];
    fprintf(out, "[%s%s%s]\n", section, *name ? " " : "", name);
    for (const struct option_spec *option = options; option->key; option++)
        if (option_key_in(option, section, key) && (!only || only[option - options]))
            print_value(key, option, values, out);
    fputc('\n', out);
}

static void print_look(const struct look *look, FILE *out)
{
    fprintf(out, "[look %s]\n", look->name);
    for (int i = 0; i < look->parameter_count; i++) {
        const struct look_parameter *parameter = &look->parameters[i];
        print_value(parameter->option.key, &parameter->option, parameter->value, out);
    }
    fputc('\n', out);
}

void config_print(const struct config *config, FILE *out)
{
    for (const struct option_spec *option = options; option->key; option++)
        if (!section_is_named(option->section) &&
            (option == options || strcmp(option->section, option[-1].section) != 0))
            print_section(option->section, "", &config->settings, NULL, out);
    for (const struct trigger *t = config->triggers; t < config->triggers + config->trigger_count;
         t++)
        print_section("trigger", t->name, &t->settings, NULL, out);
    for (const struct gesture *g = config->gestures; g < config->gestures + config->gesture_count;
         g++)
        print_section("gesture", g->name, &g->settings, g->sets, out);
    for (const struct look *l = config->looks; l < config->looks + config->look_count; l++)
        if (l->parameter_count > 0 && config_find_look(config, l->name) == l)
            print_look(l, out);
}
