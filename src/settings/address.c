#include "settings/address.h"

#include <ctype.h>
#include <string.h>

/* Copies up to the first of `stops`, in lower case, and returns what follows it. */
static const char *take_part(char part[ADDRESS_CAPACITY], const char *text, const char *stops)
{
    size_t length = strcspn(text, stops);
    text_format(part, ADDRESS_CAPACITY, "%.*s", (int)length, text);
    for (char *c = part; *c; c++)
        *c = (char)tolower(*c);
    return text + length + (text[length] != '\0');
}

struct address address_of_line(const char *section, const char *key)
{
    struct address address;
    take_part(address.name, take_part(address.section, section, " ."), "");
    take_part(address.key, key, "");
    return address;
}

struct address address_of_name(const char *dotted)
{
    struct address address = {};
    dotted = take_part(address.section, dotted, ".");
    if (section_is_named(address.section))
        dotted = take_part(address.name, dotted, ".");
    take_part(address.key, dotted, "");
    return address;
}

bool section_is_named(const char *section)
{
    return word_index((const char *const[]){"gesture", "trigger", "look", NULL}, section) >= 0;
}

bool option_key_in(const struct option_spec *option, const char *section,
                   char key[ADDRESS_CAPACITY])
{
    bool own = strcmp(option->section, section) == 0;
    if (!own && (!(option->flags & OPTION_LIVE) || strcmp(section, "gesture") != 0))
        return false;
    text_format(key, ADDRESS_CAPACITY, "%s%s%s", own ? "" : option->section, own ? "" : ".",
                option->key);
    return true;
}

static const struct option_spec *find_option(const struct address *address)
{
    const struct option_spec *option = option_find(address->section, address->key);
    if (option || strcmp(address->section, "gesture") != 0)
        return option;
    char section[ADDRESS_CAPACITY];
    const char *key = take_part(section, address->key, ".");
    option = option_find(section, key);
    return option && option->flags & OPTION_LIVE ? option : NULL;
}

static struct slot look_slot(const struct config *config, const struct address *address)
{
    const struct look *look = config_find_look(config, address->name);
    const struct look_parameter *parameter = look ? look_find_parameter(look, address->key) : NULL;
    return parameter ? (struct slot){&parameter->option, (void *)parameter->value}
                     : (struct slot){};
}

struct slot config_slot(const struct config *config, const struct address *address)
{
    if (strcmp(address->section, "look") == 0)
        return look_slot(config, address);

    struct slot slot = {find_option(address)};
    if (strcmp(address->section, "gesture") == 0) {
        slot.gesture = (struct gesture *)config_find_gesture(config, address->name);
        slot.values = slot.gesture ? &slot.gesture->settings : NULL;
    } else if (strcmp(address->section, "trigger") == 0) {
        const struct trigger *trigger = config_find_trigger(config, address->name);
        slot.values = trigger ? (void *)&trigger->settings : NULL;
    } else if (!*address->name) {
        slot.values = (void *)&config->settings;
    }
    return slot.option && slot.values ? slot : (struct slot){};
}
