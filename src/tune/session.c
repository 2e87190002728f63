#include "tune/session.h"

#include <stdlib.h>
#include <string.h>

#include "settings/edit.h"
#include "settings/file.h"

struct session *session_create(struct client *client)
{
    struct session *session = checked(calloc(1, sizeof *session));
    session->client = client;
    return session;
}

void session_destroy(struct session *session)
{
    if (!session)
        return;
    client_destroy(session->client);
    config_destroy(session->config);
    free(session);
}

static const char *shader_path(const struct session *session, const char *name)
{
    for (int i = 0; i < session->shader_count; i++)
        if (strcmp(session->shaders[i].name, name) == 0)
            return session->shaders[i].path;
    return NULL;
}

static bool copy_config(struct session *session, struct error *error)
{
    cJSON *reply = client_request(session->client, "settings", NULL, error);
    if (!reply)
        return false;
    config_destroy(session->config);
    session->config = config_create(&(struct config_input){"the piece", json_text(reply, "ini")});
    cJSON_Delete(reply);
    for (int i = 0; i < session->config->look_count && session->shader_count < CONFIG_MAX_LOOKS;
         i++) {
        const struct look *look = &session->config->looks[i];
        if (!*look->path || shader_path(session, look->name))
            continue;
        memcpy(session->shaders[session->shader_count].name, look->name, NAME_CAPACITY);
        memcpy(session->shaders[session->shader_count++].path, look->path, TEXT_CAPACITY);
    }
    return true;
}

cJSON *session_refresh(struct session *session, struct error *error)
{
    cJSON *status = client_request(session->client, "status", NULL, error);
    const cJSON *config = cJSON_GetObjectItem(status, "config");
    double generation = json_number(config, "generation");
    if (!status ||
        ((!session->config || generation != session->generation) && !copy_config(session, error))) {
        cJSON_Delete(status);
        return NULL;
    }
    session->generation = generation;
    text_format(session->ini_path, sizeof session->ini_path, "%s", json_text(config, "path"));
    return status;
}

static int find_change(const struct session *session, const char *name)
{
    int index = 0;
    while (index < session->change_count && strcasecmp(session->changes[index].name, name) != 0)
        index++;
    return index;
}

bool session_is_changed(const struct session *session, const char *name)
{
    return find_change(session, name) < session->change_count;
}

/* The value as the INI would hold it: one of the option's own, or a look that is already known. */
static bool vet(const struct session *session, const struct option_spec *option, const char *value,
                char vetted[TEXT_CAPACITY], struct error *error)
{
    if (option->type == OPTION_PATH) {
        const char *path = shader_path(session, value);
        text_format(vetted, TEXT_CAPACITY, "%s", path ? path : value);
        return name_is_valid(value) || error_set(error, "choose one of the looks");
    }
    struct settings scratch;
    if (!option_parse(option, value, &scratch, error))
        return false;
    option_format(option, &scratch, vetted);
    return true;
}

static void note_found(const struct session *session, struct change *change,
                       const struct address *address)
{
    struct error ignored;
    char *text = *session->ini_path ? text_file_read(session->ini_path, &ignored) : NULL;
    ini_get(text ? text : "", address, change->found);
    free(text);
}

bool session_set(struct session *session, const char *name, const char *value, struct error *error)
{
    struct address address = address_of_name(name);
    const struct option_spec *option = config_slot(session->config, &address).option;
    int index = find_change(session, name);
    if (!option || !(option->flags & OPTION_LIVE))
        return error_set(error, "that setting cannot be changed from here");
    if (index == MAX_CHANGES)
        return error_set(error, "there are too many unsaved changes");

    char vetted[TEXT_CAPACITY], assignment[2 * TEXT_CAPACITY];
    if (!vet(session, option, value, vetted, error))
        return false;
    text_format(assignment, sizeof assignment, "%s=%s", name, vetted);
    if (!client_tell(session->client, "set", assignment, error))
        return false;
    if (strcmp(option->key, "view") == 0)
        return true; /* a way of looking, which must not be left on the wall */
    struct change *change = &session->changes[index];
    if (index == session->change_count) {
        session->change_count++;
        text_format(change->name, sizeof change->name, "%s", name);
        note_found(session, change, &address);
    }
    memcpy(change->value, vetted, sizeof vetted);
    return true;
}

bool session_revert(struct session *session, const char *name, struct error *error)
{
    int index = find_change(session, name);
    if (!client_tell(session->client, "revert", name, error))
        return false;
    if (!*name)
        session->change_count = 0;
    else if (index < session->change_count)
        memmove(&session->changes[index], &session->changes[index + 1],
                (--session->change_count - index) * sizeof *session->changes);
    return true;
}
