/* Makes a config. The lines are read three times, so that their order never matters: to learn the
 * names of gestures and triggers, to set values, and to set the parameters of the looks loaded. */
#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "settings/lines.h"
#include "settings/mistakes.h"
#include "settings/references.h"

enum round { ROUND_NAMES, ROUND_VALUES, ROUND_LOOKS };

struct builder {
    struct references references;
    struct config *config;
    enum round round;
    const char *origin; /* the file being read, or NULL for --set */
    bool built_in;
    struct address section; /* of the lines being read, mended if it was misspelt */
    bool section_doubtful;
};

static PRINTF_LIKE(2) void add_fault(struct config *config, const char *format, ...)
{
    if (config->fault_count == CONFIG_MAX_FAULTS)
        return;
    char text[1024] = "there are more faults than can be listed";
    va_list arguments;
    va_start(arguments, format);
    if (config->fault_count < CONFIG_MAX_FAULTS - 1)
        text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    config->faults[config->fault_count++] = checked(strdup(text));
}

static void line_fault(struct builder *builder, const struct ini_line *line, const char *reason)
{
    char what[384] = "", value[81];
    text_format(value, sizeof value, "%s", line->value ? line->value : "");
    if (builder->origin && (*line->section || line->kind == INI_SECTION))
        text_format(what, sizeof what, " [%s]", line->section);
    if (line->kind == INI_VALUE || !builder->origin)
        text_append(what, sizeof what, " %s%s%s", line->key,
                    line->broken      ? ""
                    : builder->origin ? " = "
                                      : "=",
                    value);
    if (builder->origin)
        add_fault(builder->config, "%s:%d:%s: %s", builder->origin, line->number, what, reason);
    else
        add_fault(builder->config, "--set%s: %s", what, reason);
}

static void set_defaults(void *values, bool of_trigger)
{
    struct error error;
    for (const struct option_spec *option = options; option->key; option++)
        if ((strcmp(option->section, "trigger") == 0) == of_trigger)
            option_parse(option, option->fallback, values, &error);
}

static bool declare(struct builder *builder, struct error *error)
{
    struct config *config = builder->config;
    const char *section = builder->section.section, *name = builder->section.name;
    if (strcmp(section, "gesture") == 0 && !config_find_gesture(config, name)) {
        if (config->gesture_count == CONFIG_MAX_GESTURES)
            return error_set(error, "there can be at most %d gestures", CONFIG_MAX_GESTURES);
        struct gesture *gesture = &config->gestures[config->gesture_count++];
        text_format(gesture->name, sizeof gesture->name, "%s", name);
        gesture->built_in = builder->built_in;
    } else if (strcmp(section, "trigger") == 0 && !config_find_trigger(config, name)) {
        if (config->trigger_count == CONFIG_MAX_TRIGGERS)
            return error_set(error, "there can be at most %d triggers", CONFIG_MAX_TRIGGERS);
        struct trigger *trigger = &config->triggers[config->trigger_count++];
        text_format(trigger->name, sizeof trigger->name, "%s", name);
        set_defaults(&trigger->settings, true);
    }
    return true;
}

static enum round round_of(const struct address *address)
{
    return strcmp(address->section, "look") == 0 ? ROUND_LOOKS : ROUND_VALUES;
}

static void on_section(struct builder *builder, const struct ini_line *line)
{
    struct error error, ignored;
    bool known = check_section(builder->config, &builder->section, &error);
    bool usable = known || check_section(builder->config, &builder->section, &ignored);
    usable = usable && declare(builder, &error);
    builder->section_doubtful = !known || !usable || line->broken;
    if (builder->section_doubtful && builder->round == round_of(&builder->section))
        line_fault(builder, line, line->broken ? line->broken : error.text);
}

/* Sets a value, unless it or what it names is no good. */
static bool set(struct builder *builder, struct slot slot, const char *text, struct error *error)
{
    static_assert(sizeof(struct settings) >= sizeof(struct trigger_settings), "`saved` holds both");
    struct settings saved;
    option_copy(slot.option, &saved, slot.values);
    if (!option_parse(slot.option, text, slot.values, error) ||
        !references_resolve(&builder->references, slot, error)) {
        option_copy(slot.option, slot.values, &saved);
        return false;
    }
    if (slot.gesture)
        slot.gesture->sets[slot.option - options] = true;
    return true;
}

static void keep_earlier(struct builder *builder, const struct address *address)
{
    if (!builder->references.earlier)
        return;
    struct slot slot = config_slot(builder->config, address);
    struct slot old = config_slot(builder->references.earlier, address);
    if (!slot.option || !old.option || (old.gesture && !old.gesture->sets[old.option - options]))
        return;
    char text[TEXT_CAPACITY];
    struct error ignored;
    option_format(old.option, old.values, text);
    set(builder, slot, text, &ignored);
}

static void on_value(struct builder *builder, const struct ini_line *line, const char *key)
{
    if (builder->round != round_of(&builder->section))
        return;
    struct address address = builder->section;
    struct error error;
    text_format(address.key, sizeof address.key, "%s", key);
    struct slot slot = config_slot(builder->config, &address);

    if (builder->section_doubtful) {
        keep_earlier(builder, &address);
        return;
    }
    if (builder->config->fault_count == CONFIG_MAX_FAULTS && !slot.option)
        return; /* guessing is slow, and this is hardly an INI */
    if (line->broken || !*address.section)
        error_set(&error, "%s", line->broken ? line->broken : "put it under a [SECTION] line");
    else if (slot.option ? set(builder, slot, line->value, &error)
                         : check_key(builder->config, &address, &error))
        return;
    line_fault(builder, line, error.text);
    keep_earlier(builder, &address);
}

static void on_line(const struct ini_line *line, void *user)
{
    struct builder *builder = user;
    if (line->kind == INI_VALUE) {
        on_value(builder, line, line->key);
        return;
    }
    builder->section = address_of_line(line->section, "");
    on_section(builder, line);
}

static void read_text(struct builder *builder, const char *origin, const char *text)
{
    builder->origin = builder->references.ini_path = origin;
    builder->section = (struct address){};
    builder->section_doubtful = false;
    ini_read(text, on_line, builder);
}

static void read_set(struct builder *builder, const char *assignment)
{
    char name[3 * ADDRESS_CAPACITY];
    const char *equals = strchrnul(assignment, '=');
    text_format(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    builder->origin = builder->references.ini_path = NULL;
    builder->section = address_of_name(name);
    struct ini_line line = {
        .kind = INI_VALUE, .section = "", .key = name, .value = equals + (*equals != '\0')};
    if (!*equals || !*builder->section.key)
        line.broken = "write SECTION.KEY=VALUE, or SECTION.NAME.KEY=VALUE";
    on_section(builder, &line);
    on_value(builder, &line, builder->section.key);
}

static void add_built_in_looks(struct config *config)
{
    static const char folder[] = "shaders/looks/";
    struct error error;
    for (const struct asset *asset = assets; asset->name; asset++)
        if (!strncmp(asset->name, folder, strlen(folder)) &&
            !strchr(asset->name + strlen(folder), '/') &&
            !config_add_look(config, asset->name, "", asset->text, &error))
            add_fault(config, "%s", error.text);
}

/* Until now a gesture has held only its own keys. */
static void complete_gestures(struct config *config)
{
    for (struct gesture *g = config->gestures; g < config->gestures + config->gesture_count; g++)
        for (const struct gesture *base = g;
             (base = config_find_gesture(config, base->settings.gesture.base));)
            for (int i = 0; options[i].key; i++)
                if (base->sets[i] && !g->sets[i] && strcmp(options[i].key, "about") != 0) {
                    option_copy(&options[i], &g->settings, &base->settings);
                    g->sets[i] = true;
                }
    for (struct gesture *g = config->gestures; g < config->gestures + config->gesture_count; g++)
        for (int i = 0; options[i].key; i++)
            if (!g->sets[i] && strcmp(options[i].section, "trigger") != 0)
                option_copy(&options[i], &g->settings, &config->settings);
}

/* Driving an LED into a button would short the pin, so the LED is the first to give way. */
static void check_pins(struct config *config, const char *path)
{
    struct {
        int *pin;
        char user[2 * NAME_CAPACITY];
    } uses[CONFIG_MAX_TRIGGERS + 2];
    int count = 0;
    for (; count < config->trigger_count; count++) {
        uses[count].pin = &config->triggers[count].settings.gpio;
        text_format(uses[count].user, sizeof uses->user, "[trigger %s]",
                    config->triggers[count].name);
    }
    uses[count++] = (typeof(*uses)){&config->settings.gpio.shutdown, "[gpio] shutdown"};
    uses[count++] = (typeof(*uses)){&config->settings.gpio.led, "[gpio] led"};

    for (int i = 0; i < count; i++)
        for (int first = 0; first < i; first++)
            if (*uses[i].pin != NO_PIN && *uses[i].pin == *uses[first].pin) {
                add_fault(config, "%s: %s cannot have GPIO %d, because %s has it",
                          path ? path : "--set", uses[i].user, *uses[i].pin, uses[first].user);
                *uses[i].pin = NO_PIN;
            }
}

struct config *config_create(const struct config_input *input)
{
    struct config *config = checked(calloc(1, sizeof *config));
    config->gestures = checked(calloc(CONFIG_MAX_GESTURES, sizeof *config->gestures));
    config->triggers = checked(calloc(CONFIG_MAX_TRIGGERS, sizeof *config->triggers));
    config->looks = checked(calloc(CONFIG_MAX_LOOKS, sizeof *config->looks));
    set_defaults(&config->settings, false);
    add_built_in_looks(config);

    struct builder builder = {.references = {config, input->earlier}, .config = config};
    for (builder.round = ROUND_NAMES; builder.round <= ROUND_LOOKS; builder.round++) {
        builder.built_in = true;
        read_text(&builder, "gestures.ini", asset_find("etc/gestures.ini")->text);
        builder.built_in = false;
        if (input->text)
            read_text(&builder, input->path, input->text);
        for (int i = 0; i < input->set_count; i++)
            read_set(&builder, input->sets[i]);
    }

    complete_gestures(config);
    for (int i = 0; i < config->trigger_count; i++)
        references_link(config, &config->triggers[i]);
    check_pins(config, input->path);
    return config;
}
