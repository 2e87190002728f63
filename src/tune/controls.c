#include "tune/controls.h"

#include <string.h>

static const char *kind_of(const struct option_spec *option)
{
    static const char *const kinds[OPTION_PATH + 1] = {
        [OPTION_NUMBER] = "number", [OPTION_INTEGER] = "integer", [OPTION_BOOLEAN] = "choice",
        [OPTION_CHOICE] = "choice", [OPTION_COLOUR] = "colour",   [OPTION_PATH] = "look"};
    return kinds[option->type];
}

static void add_control(cJSON *list, const struct session *session, const char *name,
                        const char *group, const struct option_spec *option, const void *values,
                        const char *fallback)
{
    char value[TEXT_CAPACITY];
    option_format(option, values, value);
    const struct look *look =
        option->type == OPTION_PATH ? config_find_look(session->config, value) : NULL;
    cJSON *control = cJSON_CreateObject();
    cJSON_AddStringToObject(control, "name", name);
    cJSON_AddStringToObject(control, "group", group);
    cJSON_AddStringToObject(control, "key", option->key);
    cJSON_AddStringToObject(control, "kind", kind_of(option));
    cJSON_AddStringToObject(control, "value", look ? look->name : value);
    cJSON_AddStringToObject(control, "default", fallback);
    cJSON_AddStringToObject(control, "help", option->help);
    cJSON_AddStringToObject(control, "unit", option->unit ? option->unit : "");
    cJSON_AddNumberToObject(control, "min", option->min);
    cJSON_AddNumberToObject(control, "max", option->max);
    cJSON_AddBoolToObject(control, "primary", option->flags & OPTION_PRIMARY);
    cJSON_AddBoolToObject(control, "changed", session_is_changed(session, name));
    cJSON *words = cJSON_AddArrayToObject(control, "words");
    const char *const on_off[] = {"off", "on", NULL};
    for (const char *const *word = option->type == OPTION_BOOLEAN ? on_off : option->words;
         word && *word; word++)
        cJSON_AddItemToArray(words, cJSON_CreateString(*word));
    cJSON_AddItemToArray(list, control);
}

/* A built-in gesture's default is what it was built with. */
static void add_settings(cJSON *list, const struct session *session, const struct gesture *gesture)
{
    struct config *defaults = config_create(&(struct config_input){});
    const struct gesture *built_in = gesture ? config_find_gesture(defaults, gesture->name) : NULL;
    for (const struct option_spec *option = options; option->key; option++) {
        char key[ADDRESS_CAPACITY], name[3 * ADDRESS_CAPACITY], fallback[TEXT_CAPACITY];
        bool is_view = strcmp(option->key, "view") == 0;
        if (!(option->flags & OPTION_LIVE) ||
            (gesture ? is_view : section_is_named(option->section)))
            continue;
        option_key_in(option, gesture ? "gesture" : option->section, key);
        if (gesture)
            text_format(name, sizeof name, "gesture.%s.%s", gesture->name, key);
        else
            text_format(name, sizeof name, "%s.%s", option->section, key);
        option_format(option, built_in ? &built_in->settings : &defaults->settings, fallback);
        add_control(list, session, name, option->section, option,
                    gesture ? &gesture->settings : &session->config->settings, fallback);
    }
    config_destroy(defaults);
}

static void add_parameters(cJSON *list, const struct session *session, const struct look *look)
{
    for (int i = 0; look && i < look->parameter_count; i++) {
        const struct look_parameter *parameter = &look->parameters[i];
        char name[3 * ADDRESS_CAPACITY];
        text_format(name, sizeof name, "look.%s.%s", look->name, parameter->option.key);
        add_control(list, session, name, "look", &parameter->option, parameter->value,
                    parameter->option.fallback);
    }
}

cJSON *controls_describe(const struct session *session, const struct gesture *gesture)
{
    const struct config *config = session->config;
    cJSON *page = cJSON_CreateObject(), *gestures = cJSON_AddArrayToObject(page, "gestures");
    cJSON *looks = cJSON_AddArrayToObject(page, "looks"),
          *controls = cJSON_AddArrayToObject(page, "controls");
    for (int i = 0; i < config->gesture_count; i++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", config->gestures[i].name);
        cJSON_AddStringToObject(item, "about", config->gestures[i].settings.gesture.about);
        cJSON_AddItemToArray(gestures, item);
    }
    cJSON_AddItemToArray(looks, cJSON_CreateString("none"));
    for (int i = 0; i < config->look_count && !*config->looks[i].path; i++)
        cJSON_AddItemToArray(looks, cJSON_CreateString(config->looks[i].name));
    for (int i = 0; i < session->shader_count; i++)
        cJSON_AddItemToArray(looks, cJSON_CreateString(session->shaders[i].name));
    add_settings(controls, session, gesture);
    add_parameters(
        controls, session,
        config_find_look(config, (gesture ? &gesture->settings : &config->settings)->picture.look));
    cJSON_AddStringToObject(page, "view",
                            option_find("picture", "view")->words[config->settings.picture.view]);
    cJSON_AddNumberToObject(page, "generation", session->generation);
    cJSON_AddNumberToObject(page, "unsaved", session->change_count);
    return page;
}
