/* What the tuning page has changed in the running piece, and how that reaches the INI. */
#pragma once

#include <limits.h>

#include "service/client.h"
#include "settings/address.h"

enum { MAX_CHANGES = 256 };

struct change {
    char name[3 * ADDRESS_CAPACITY]; /* as --set spells it */
    char value[TEXT_CAPACITY];
    char found[TEXT_CAPACITY]; /* what the INI said when it was first changed; empty for nothing */
};

struct session {
    struct client *client;
    char ini_path[PATH_MAX]; /* empty if the piece has none */
    struct config *config;   /* a copy of the piece's */
    double generation;
    struct change changes[MAX_CHANGES];
    int change_count;
    /* The artist's shaders, remembered so that one can be chosen again after another look. */
    struct {
        char name[NAME_CAPACITY], path[TEXT_CAPACITY];
    } shaders[CONFIG_MAX_LOOKS];
    int shader_count;
};

/* Takes the client. */
struct session *session_create(struct client *client);
void session_destroy(struct session *session);

/* The piece's status, to cJSON_Delete(). It also brings `config` up to date. */
cJSON *session_refresh(struct session *session, struct error *error);

/* Only live keys, and never a file's name. */
bool session_set(struct session *session, const char *name, const char *value, struct error *error);

/* Drops one change, or all of them for "". */
bool session_revert(struct session *session, const char *name, struct error *error);

bool session_is_changed(const struct session *session, const char *name);

/* On success, `message` says what was saved, and any reason that it may not last. */
bool session_save(struct session *session, struct error *message);
bool session_save_gesture(struct session *session, const char *name, const char *base,
                          struct error *message);
