#include "settings/references.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "settings/file.h"
#include "settings/suggest.h"

bool config_add_look(struct config *config, const char *file, const char *path, const char *text,
                     struct error *error)
{
    if (config->look_count == CONFIG_MAX_LOOKS)
        return error_set(error, "there can be at most %d looks", CONFIG_MAX_LOOKS);
    struct look *look = &config->looks[config->look_count];
    if (!look_init(look, file, text, error))
        return false;
    text_format(look->path, sizeof look->path, "%s", path);
    config->look_count++;
    return true;
}

static bool make_absolute(const struct references *references, char path[TEXT_CAPACITY],
                          struct error *error)
{
    if (*path == '~')
        return error_set(error, "write the path in full; the piece has no home folder for ~");
    if (*path == '/')
        return true;
    char ini[PATH_MAX], folder[PATH_MAX], whole[TEXT_CAPACITY + 1];
    text_format(ini, sizeof ini, "%s", references->ini_path ? references->ini_path : ".");
    if (!realpath(dirname(ini), folder))
        return error_set(error, "%m");
    text_format(whole, sizeof whole, "%s/%s", folder, path);
    if (strlen(whole) >= TEXT_CAPACITY)
        return error_set(error, "the whole path is longer than %d bytes", TEXT_CAPACITY - 1);
    memcpy(path, whole, strlen(whole) + 1);
    return true;
}

static bool unknown(const char *kind, struct suggestion suggestion, struct error *error)
{
    if (suggestion.best)
        return error_set(error, "there is no %s %s; did you mean %s?", kind, suggestion.typed,
                         suggestion.best);
    return error_set(error, "there is no %s %s; `moshbox list` names them", kind, suggestion.typed);
}

static bool load_look(const struct references *references, const char *path, struct error *error)
{
    struct config *config = references->config;
    if (config->shader_file_count < CONFIG_MAX_LOOKS)
        config->shader_files[config->shader_file_count++] = checked(strdup(path));
    char *text = text_file_read(path, error);
    bool loaded = text && config_add_look(config, path, path, text, error);
    free(text);

    const struct look *last =
        references->earlier && !loaded ? config_find_look(references->earlier, path) : NULL;
    struct error ignored;
    if (last)
        config_add_look(config, path, path, last->text, &ignored);
    return loaded;
}

static bool resolve_look(const struct references *references, char name[TEXT_CAPACITY],
                         struct error *error)
{
    const struct config *config = references->config;
    if (strpbrk(name, "./"))
        return make_absolute(references, name, error) &&
               (config_find_look(config, name) || load_look(references, name, error));

    struct suggestion suggestion = {name};
    for (int i = -1; i < config->look_count; i++) {
        const char *known = i < 0 ? "none" : config->looks[i].name;
        if (strcasecmp(name, known) == 0) {
            text_format(name, TEXT_CAPACITY, "%s", known);
            return true;
        }
        suggestion_offer(&suggestion, known);
    }
    return unknown("look", suggestion, error);
}

const struct gesture *config_need_gesture(const struct config *config, const char *name,
                                          struct error *error)
{
    const struct gesture *gesture = config_find_gesture(config, name);
    struct suggestion suggestion = {name};
    for (int i = 0; !gesture && i < config->gesture_count; i++)
        suggestion_offer(&suggestion, config->gestures[i].name);
    if (!gesture)
        unknown("gesture", suggestion, error);
    return gesture;
}

static bool resolve_gesture(const struct references *references, char *name, struct error *error)
{
    const struct gesture *gesture = config_need_gesture(references->config, name, error);
    if (gesture)
        memcpy(name, gesture->name, strlen(name));
    return gesture != NULL;
}

/* Takes the next item of a list with commas. */
static bool take_item(const char **list, char item[TEXT_CAPACITY])
{
    *list += strspn(*list, ", \t");
    int length = (int)strcspn(*list, ",");
    while (length > 0 && strchr(" \t", (*list)[length - 1]))
        length--;
    text_format(item, TEXT_CAPACITY, "%.*s", length, *list);
    *list += length;
    return length > 0;
}

static bool resolve_list(const struct references *references, char list[TEXT_CAPACITY],
                         bool (*resolve)(const struct references *, char *, struct error *),
                         struct error *error)
{
    char item[TEXT_CAPACITY], tidy[TEXT_CAPACITY + 1] = "";
    int count = 0;
    for (const char *rest = list; take_item(&rest, item); count++) {
        if (!resolve(references, item, error))
            return false;
        text_append(tidy, sizeof tidy, "%s%s", count ? ", " : "", item);
    }
    if (count > TRIGGER_MAX_LIST || strlen(tidy) >= TEXT_CAPACITY)
        return error_set(error, "a list can have at most %d items, in %d bytes with whole paths",
                         TRIGGER_MAX_LIST, TEXT_CAPACITY - 1);
    memcpy(list, tidy, strlen(tidy) + 1);
    return true;
}

static bool resolve_base(const struct references *references, struct gesture *gesture,
                         struct error *error)
{
    if (!resolve_gesture(references, gesture->settings.gesture.base, error))
        return false;
    const struct gesture *base = gesture;
    while ((base = config_find_gesture(references->config, base->settings.gesture.base)))
        if (base == gesture)
            return error_set(error, "a gesture cannot be based on itself, however indirectly");
    return true;
}

/* A camera's id is no path, so it stays as typed unless such a file exists. */
static void resolve_source(const struct references *references, char source[TEXT_CAPACITY])
{
    char path[TEXT_CAPACITY];
    struct error ignored;
    memcpy(path, source, sizeof path);
    if (make_absolute(references, path, &ignored) && access(path, F_OK) == 0)
        memcpy(source, path, sizeof path);
}

bool references_resolve(const struct references *references, struct slot slot, struct error *error)
{
    const struct option_spec *option = slot.option;
    char *text = (char *)slot.values + option->offset;
    if (option->type < OPTION_NAME || !*text || word_index(option->words, text) >= 0)
        return true;
    if (strcmp(option->key, "base") == 0)
        return resolve_base(references, slot.gesture, error);
    if (strcmp(option->key, "look") == 0)
        return resolve_look(references, text, error);
    if (strcmp(option->key, "looks") == 0)
        return resolve_list(references, text, resolve_look, error);
    if (strcmp(option->key, "gesture") == 0)
        return resolve_list(references, text, resolve_gesture, error);
    if (strcmp(option->key, "source") == 0)
        resolve_source(references, text);
    else if (option->type == OPTION_PATH)
        return make_absolute(references, text, error);
    return true;
}

void references_link(const struct config *config, struct trigger *trigger)
{
    char item[TEXT_CAPACITY];
    for (const char *rest = trigger->settings.looks; take_item(&rest, item);) {
        const struct look *look = config_find_look(config, item);
        trigger->looks[trigger->look_count++] = look ? (int)(look - config->looks) : -1;
    }
    for (const char *rest = trigger->settings.gesture; take_item(&rest, item);) {
        const struct gesture *gesture = config_find_gesture(config, item);
        if (gesture)
            trigger->gestures[trigger->gesture_count++] = (int)(gesture - config->gestures);
    }
    if (trigger->gesture_count == 0 && trigger->look_count == 0)
        trigger->gesture_count = 1; /* mosh, which is first */
}
