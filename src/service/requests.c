/* The control socket's verbs. client.h lists them. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "service/piece.h"

enum { MOST_GRABS_AHEAD = 2 };

struct request {
    struct piece *piece;
    int client;
    const char *argument; /* empty if there is none */
    cJSON *reply;         /* NULL if it will be sent later */
    struct error error;
};

static bool status(struct request *request)
{
    cJSON_Delete(request->reply);
    request->reply = piece_status(request->piece);
    return true;
}

static bool press(struct request *request)
{
    struct piece *piece = request->piece;
    const struct gesture *gesture = config_need_gesture(
        piece->config, *request->argument ? request->argument : "mosh", &request->error);
    if (!gesture)
        return false;
    pins_drain(piece->pins);
    player_press(piece->player, gesture, clock_now_ns());
    piece->holder = -1;
    return true;
}

static bool hold(struct request *request)
{
    if (!press(request))
        return false;
    request->piece->holder = request->client;
    return true;
}

static bool release(struct request *request)
{
    pins_drain(request->piece->pins);
    player_release(request->piece->player, clock_now_ns());
    request->piece->holder = -1;
    return true;
}

static bool browse(struct request *request)
{
    struct piece *piece = request->piece;
    if (piece->config->settings.picture.view != VIEW_LOOKS)
        return error_set(&request->error,
                         "the pages of looks are not on show; set view = looks under [picture]");
    return piece->stage.engine
               ? engine_browse(piece->stage.engine, request->argument, &request->error)
               : error_set(&request->error, "there is no display");
}

static bool prepare(struct request *request)
{
    const struct piece *piece = request->piece;
    for (int i = 0; piece->stage.engine && i < piece->config->gesture_count; i++)
        if (piece->config->gestures[i].settings.gesture.picture == START_PAST ||
            piece->config->gestures[i].settings.gesture.picture == START_ROOM)
            engine_prepare(piece->stage.engine, &piece->config->gestures[i]);
    return true;
}

/* Drops a client's overrides of one name, or of all if that is empty, but never the last `spared`.
 */
static bool drop_overrides(struct piece *piece, int client, const char *name, int spared)
{
    size_t length = strcspn(name, "=");
    int kept = 0, count = piece->override_count;
    for (int i = 0; i < count; i++) {
        char *override = piece->overrides[i];
        if (i < count - spared && piece->override_owners[i] == client &&
            (length == 0 || (!strncasecmp(override, name, length) && override[length] == '='))) {
            free(override);
            continue;
        }
        piece->overrides[kept] = override;
        piece->override_owners[kept++] = piece->override_owners[i];
    }
    piece->override_count = kept;
    return kept < count;
}

static bool set(struct request *request)
{
    struct piece *piece = request->piece;
    if (piece->override_count == MAX_OVERRIDES)
        return error_set(&request->error, "there are too many unsaved changes");
    piece->overrides[piece->override_count] = checked(strdup(request->argument));
    piece->override_owners[piece->override_count++] = request->client;
    if (!piece_reconfigure(piece, true, &request->error)) {
        free(piece->overrides[--piece->override_count]);
        return false;
    }
    drop_overrides(piece, request->client, request->argument, 1);
    return true;
}

static bool revert(struct request *request)
{
    if (drop_overrides(request->piece, request->client, request->argument, 0))
        piece_reconfigure(request->piece, false, NULL);
    return true;
}

static bool reload(struct request *request)
{
    piece_reload(request->piece);
    return true;
}

static bool settings(struct request *request)
{
    char *text;
    size_t length;
    FILE *out = checked(open_memstream(&text, &length));
    config_print(request->piece->config, out);
    fclose(out);
    cJSON_AddStringToObject(request->reply, "ini", text);
    free(text);
    return true;
}

static bool grab(struct request *request)
{
    struct piece *piece = request->piece;
    int kind =
        word_index((const char *const[]){"still", "video", "preview", NULL}, request->argument);
    if (kind < 0)
        return error_set(&request->error, "grab still, video or preview");
    if (!stage_is_lit(&piece->stage))
        return error_set(&request->error, "nothing is on screen: %s",
                         piece->stage.health.detail.text);
    if (piece->watchers[request->client].wanted == MOST_GRABS_AHEAD)
        return error_set(&request->error, "wait for the pictures already asked for");
    piece->watchers[request->client].wanted++;
    piece->watchers[request->client].kind = kind;
    cJSON_Delete(request->reply);
    request->reply = NULL;
    return true;
}

void piece_begin_grab(struct piece *piece, int64_t time_ns)
{
    for (int i = 1; i <= CONTROL_MAX_CLIENTS && !piece->grab.pixels; i++) {
        int client = (piece->grab_client + i) % CONTROL_MAX_CLIENTS;
        if (piece->watchers[client].wanted &&
            grab_begin(&piece->grab, &piece->stage, piece->watchers[client].kind, !piece->open,
                       time_ns))
            piece->grab_client = client;
    }
}

void piece_continue_grab(struct piece *piece)
{
    int fd = grab_continue(&piece->grab);
    if (fd < 0)
        return;
    cJSON *reply = cJSON_CreateObject();
    cJSON_AddNumberToObject(reply, "width", piece->grab.target.size.width);
    cJSON_AddNumberToObject(reply, "height", piece->grab.target.size.height);
    cJSON_AddNumberToObject(reply, "time_s", ns_to_seconds(piece->grab.time_ns));
    piece->watchers[piece->grab_client].wanted--;
    control_reply(piece->control, piece->grab_client, reply, fd);
    close(fd);
}

static const struct verb {
    const char *name;
    bool (*answer)(struct request *request);
    bool valued; /* the client has something to lose */
} verbs[] = {
    {"status", status}, {"press", press},           {"hold", hold, true}, {"release", release},
    {"browse", browse}, {"prepare", prepare, true}, {"set", set, true},   {"revert", revert},
    {"reload", reload}, {"settings", settings},     {"grab", grab, true}, {NULL},
};

bool piece_on_request(int client, char *line, void *user)
{
    line[strcspn(line, "\r")] = '\0';
    const char *name = strsep(&line, " ");
    const struct verb *verb = verbs;
    while (verb->name && strcmp(verb->name, name) != 0)
        verb++;
    struct request request = {
        user, client, line ? line : "", cJSON_CreateObject(), {"unknown request"}};
    bool done = verb->name && verb->answer(&request);
    if (!done)
        cJSON_AddStringToObject(request.reply, "error", request.error.text);
    if (request.reply)
        control_reply(request.piece->control, client, request.reply, -1);
    return done && verb->valued;
}

void piece_on_gone(int client, void *user)
{
    struct request request = {user, client, ""};
    struct piece *piece = user;
    if (piece->holder == client)
        release(&request);
    revert(&request);
    piece->watchers[client].wanted = 0;
    if (piece->grab_client == client)
        grab_finish(&piece->grab);
}
