#include "settings/mistakes.h"

#include <string.h>

#include "settings/suggest.h"

static bool mend(char part[ADDRESS_CAPACITY], struct suggestion suggestion, const char *complaint,
                 struct error *error)
{
    if (!suggestion.best)
        return error_set(error, "%s; `man moshbox.ini` lists them", complaint);
    text_format(part, ADDRESS_CAPACITY, "%s", suggestion.best);
    return error_set(error, "%s; did you mean %s?", complaint, part);
}

static bool check_name(const struct config *config, struct address *address, struct error *error)
{
    if (!section_is_named(address->section))
        return !*address->name || error_set(error, "[%s] takes no name", address->section);
    if (!*address->name || !name_is_valid(address->name))
        return error_set(error, "write [%s NAME], with up to 39 letters, digits, - and _",
                         address->section);
    if (strcmp(address->section, "look") != 0 || config_find_look(config, address->name))
        return true;
    struct suggestion suggestion = {address->name};
    for (int i = 0; i < config->look_count; i++)
        suggestion_offer(&suggestion, config->looks[i].name);
    /* It may hold the parameters of a shader file that is not in use at present. */
    return !suggestion.best || mend(address->name, suggestion, "unknown look", error);
}

bool check_section(const struct config *config, struct address *address, struct error *error)
{
    struct suggestion suggestion = {address->section};
    if (section_is_named(address->section))
        return check_name(config, address, error);
    for (const struct option_spec *option = options; option->key; option++)
        if (strcmp(option->section, address->section) == 0)
            return check_name(config, address, error);
    suggestion_offer(&suggestion, "look");
    for (const struct option_spec *option = options; option->key; option++)
        if (option == options || strcmp(option->section, option[-1].section) != 0)
            suggestion_offer(&suggestion, option->section);
    return mend(address->section, suggestion, "unknown section", error);
}

static bool check_look_key(const struct config *config, struct address *address,
                           struct error *error)
{
    const struct look *look = config_find_look(config, address->name);
    if (!look)
        return true;
    struct suggestion suggestion = {address->key};
    error_set(error, "unknown key; this look has%s", look->parameter_count ? "" : " none");
    for (int i = 0; i < look->parameter_count; i++) {
        suggestion_offer(&suggestion, look->parameters[i].option.key);
        text_append(error->text, sizeof error->text, "%s %s", i ? "," : "",
                    look->parameters[i].option.key);
    }
    return suggestion.best && mend(address->key, suggestion, "unknown key", error);
}

bool check_key(const struct config *config, struct address *address, struct error *error)
{
    if (config_slot(config, address).option)
        return true;
    if (strcmp(address->section, "look") == 0)
        return check_look_key(config, address, error);

    char keys[OPTIONS_CAPACITY][ADDRESS_CAPACITY];
    struct suggestion suggestion = {address->key};
    const struct option_spec *elsewhere = NULL;
    for (const struct option_spec *option = options; option->key; option++) {
        char *key = keys[option - options];
        bool fits = option_key_in(option, address->section, key);
        if (fits)
            suggestion_offer(&suggestion, key);
        if (strcmp(option->key, address->key) != 0)
            continue;
        if (fits) /* a gesture's override, with its section left off */
            return mend(address->key, (struct suggestion){.best = key}, "unknown key", error);
        elsewhere = elsewhere ? elsewhere : option;
    }
    if (elsewhere)
        return error_set(error, "this key belongs in [%s%s]", elsewhere->section,
                         section_is_named(elsewhere->section) ? " NAME" : "");
    if (strcmp(address->section, "gesture") == 0 && strchr(address->key, '.') && !suggestion.best)
        return error_set(error, "a gesture can override only the live keys of [picture], "
                                "[motion], [mosh] and [lost]");
    return mend(address->key, suggestion, "unknown key", error);
}
