#include "tune/page.h"

#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

#include "base/assets.h"
#include "base/clock.h"
#include "media/planes.h"
#include "tune/controls.h"

enum { OK = 200, REFUSED = 400, NOT_FOUND = 404, UNAVAILABLE = 503, JPEG_QUALITY = 82 };

static const int64_t quiet_ns = 1500 * NS_PER_MS;

static const struct {
    const char *path, *asset, *type;
} files[] = {
    {"", "web/index.html", "text/html; charset=utf-8"},
    {"tune.css", "web/tune.css", "text/css"},
    {"tune.js", "web/tune.js", "text/javascript"},
    {"controls.js", "web/controls.js", "text/javascript"},
    {"api.js", "web/api.js", "text/javascript"},
    {"pads.js", "web/pads.js", "text/javascript"},
};

static struct http_response json_response(unsigned status, cJSON *json)
{
    char *text = checked(cJSON_PrintUnformatted(json));
    cJSON_Delete(json);
    return (struct http_response){status, "application/json", text, strlen(text)};
}

static struct http_response message_response(unsigned status, const char *text)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "message", text);
    return json_response(status, json);
}

/* The piece sends JPEG's own colour space, so this only has to compress it. */
static struct http_response preview(struct client *client)
{
    struct client_picture picture;
    struct error error;
    if (!client_ask_picture(client, "preview", &error) ||
        !client_take_picture(client, &picture, &error))
        return message_response(UNAVAILABLE, error.text);
    struct size size = picture.size, chroma = size_divided(size, 2);
    uint8_t *planes = checked(calloc(video_frame_bytes(size) + size.width + 1, 1)),
            *blue = planes + (size_t)size.width * size.height;
    unsigned long length = tjBufSize(size.width, size.height, TJSAMP_420);
    uint8_t *jpeg = checked(malloc(length));
    planes_split(picture.pixels, size, planes);
    tjhandle encoder = checked(tjInitCompress());
    tjCompressFromYUVPlanes(
        encoder, (const uint8_t *[]){planes, blue, blue + (size_t)chroma.width * chroma.height},
        size.width, (int[]){size.width, chroma.width, chroma.width}, size.height, TJSAMP_420, &jpeg,
        &length, JPEG_QUALITY, TJFLAG_NOREALLOC);
    tjDestroy(encoder);
    free(planes);
    return (struct http_response){OK, "image/jpeg", jpeg, length};
}

/* The page repeats this while a button is down. An empty name lets go. */
static bool hold(struct page *page, const char *gesture, struct error *error)
{
    page->held_ns = clock_now_ns();
    if (strcmp(gesture, page->held) == 0)
        return true;
    if (!client_tell(page->session->client, *gesture ? "hold" : "release", gesture, error))
        return false;
    text_format(page->held, sizeof page->held, "%s", gesture);
    return true;
}

void page_tick(struct page *page)
{
    struct error ignored;
    if (*page->held && clock_now_ns() - page->held_ns > quiet_ns)
        hold(page, "", &ignored);
}

static bool act(struct page *page, const char *action, const cJSON *body, struct error *message)
{
    struct session *session = page->session;
    const char *name = json_text(body, "name");
    if (strcmp(action, "hold") != 0 || strcmp(name, page->held) != 0)
        page->used_ns = clock_now_ns();
    if (strcmp(action, "hold") == 0)
        return hold(page, name, message);
    if (strcmp(action, "set") == 0)
        return session_set(session, name, json_text(body, "value"), message);
    if (strcmp(action, "revert") == 0)
        return session_revert(session, name, message);
    if (strcmp(action, "save") == 0)
        return session_save(session, message);
    if (strcmp(action, "save-gesture") == 0)
        return session_save_gesture(session, name, json_text(body, "base"), message);
    return error_set(message, "There is no such action.");
}

static struct http_response answer_api(struct page *page, const struct http_request *request,
                                       const char *verb)
{
    struct session *session = page->session;
    struct error message = {""};
    if (!request->post && strcmp(verb, "preview") == 0)
        return preview(session->client);
    cJSON *status = session_refresh(session, &message);
    if (!status)
        return message_response(UNAVAILABLE, message.text);
    if (!request->post && strcmp(verb, "status") == 0)
        return json_response(OK, status);
    cJSON_Delete(status);
    if (!request->post && strncmp(verb, "controls/", strlen("controls/")) == 0)
        return json_response(
            OK, controls_describe(
                    session, config_find_gesture(session->config, verb + strlen("controls/"))));
    if (!request->post)
        return message_response(NOT_FOUND, "There is no such page.");

    cJSON *body = cJSON_Parse(request->body);
    bool done =
        body ? act(page, verb, body, &message) : error_set(&message, "The request is not JSON.");
    cJSON_Delete(body);
    return message_response(done ? OK : REFUSED, message.text);
}

struct http_response page_answer(const struct http_request *request, void *user)
{
    struct page *page = user;
    if (strncmp(request->path, "api/", strlen("api/")) == 0)
        return answer_api(page, request, request->path + strlen("api/"));
    for (size_t i = 0; i < ARRAY_LEN(files); i++)
        if (strcmp(request->path, files[i].path) == 0) {
            const struct asset *asset = asset_find(files[i].asset);
            page->used_ns = clock_now_ns();
            return (struct http_response){OK, files[i].type, checked(strdup(asset->text)),
                                          asset->length};
        }
    return message_response(NOT_FOUND, "There is no such page.");
}
