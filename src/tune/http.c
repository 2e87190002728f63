#include "tune/http.h"

#include <microhttpd.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    MAX_BODY = 4096,
    MAX_HEADERS = 16384,
    MAX_CONNECTIONS = 64,
    MAX_FROM_ONE_HOST = 32,
    IDLE_S = 10
};

static const char *const headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
     "img-src blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

struct http {
    struct http_params params;
    struct MHD_Daemon *daemon;
    char token[TOKEN_LENGTH + 1];
};

struct upload {
    char body[MAX_BODY + 1];
    size_t length;
};

static enum MHD_Result send_response(struct MHD_Connection *connection, struct http_response reply)
{
    struct MHD_Response *response =
        checked(MHD_create_response_from_buffer(reply.length, reply.bytes, MHD_RESPMEM_MUST_FREE));
    MHD_add_response_header(response, "Content-Type", reply.type);
    for (size_t i = 0; i < ARRAY_LEN(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *why)
{
    return send_response(connection, (struct http_response){status, "text/plain",
                                                            checked(strdup(why)), strlen(why)});
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    const char *value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

/* It takes as long whichever character is wrong. */
static bool has_token(const struct http *http, const char *url)
{
    if (strlen(url) < TOKEN_LENGTH + 2)
        return false;
    int difference = (url[0] ^ '/') | (url[TOKEN_LENGTH + 1] ^ '/');
    for (int i = 0; i < TOKEN_LENGTH; i++)
        difference |= url[i + 1] ^ http->token[i];
    return difference == 0;
}

static bool is_from_another_site(struct MHD_Connection *connection)
{
    char ours[300];
    text_format(ours, sizeof ours, "http://%s", header(connection, "Host"));
    return *header(connection, "Origin") && strcmp(header(connection, "Origin"), ours) != 0;
}

static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *, const char *data,
                                  size_t *length, void **state)
{
    struct http *http = user;
    struct upload *upload = *state;
    bool post = strcmp(method, "POST") == 0;
    if (!upload) {
        if (!has_token(http, url) || is_from_another_site(connection))
            return refuse(connection, MHD_HTTP_FORBIDDEN,
                          "Use the address that `moshbox tune` printed.\n");
        if (!post && strcmp(method, "GET") != 0)
            return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED,
                          "Only GET and POST are allowed.\n");
        if (strtoull(header(connection, "Content-Length"), NULL, 10) > MAX_BODY)
            return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "The request is too large.\n");
        *state = checked(calloc(1, sizeof *upload));
        return MHD_YES;
    }
    if (*length > MAX_BODY - upload->length)
        return MHD_NO;
    if (*length > 0) {
        memcpy(upload->body + upload->length, data, *length);
        upload->length += *length;
        *length = 0;
        return MHD_YES;
    }
    struct http_request request = {post, url + TOKEN_LENGTH + 2, upload->body};
    return send_response(connection, http->params.answer(&request, http->params.user));
}

static void on_finished(void *, struct MHD_Connection *, void **state,
                        enum MHD_RequestTerminationCode)
{
    free(*state);
    *state = NULL;
}

struct http *http_create(const struct http_params *params, struct error *error)
{
    uint8_t secret[TOKEN_LENGTH / 2];
    if (getentropy(secret, sizeof secret) != 0) {
        error_set(error, "cannot make a token: %m");
        return NULL;
    }
    struct http *http = checked(calloc(1, sizeof *http));
    http->params = *params;
    for (size_t i = 0; i < sizeof secret; i++)
        text_append(http->token, sizeof http->token, "%02x", secret[i]);

    struct sockaddr_in address = {
        AF_INET, htons(params->port), {htonl(params->lan ? INADDR_ANY : INADDR_LOOPBACK)}};
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL, params->port, NULL, NULL, on_request, http, MHD_OPTION_SOCK_ADDR, &address,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS, MHD_OPTION_PER_IP_CONNECTION_LIMIT,
        (unsigned)(params->lan ? MAX_FROM_ONE_HOST : 0), MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)MAX_HEADERS, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_S,
        MHD_OPTION_NOTIFY_COMPLETED, on_finished, NULL, MHD_OPTION_END);
    if (http->daemon)
        return http;
    error_set(error, "cannot listen on port %d, which may be in use; --port picks another",
              params->port);
    free(http);
    return NULL;
}

void http_destroy(struct http *http)
{
    if (http)
        MHD_stop_daemon(http->daemon);
    free(http);
}

int http_port(const struct http *http)
{
    return MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

const char *http_token(const struct http *http)
{
    return http->token;
}

void http_serve(struct http *http, int timeout_ms)
{
    MHD_run_wait(http->daemon, timeout_ms);
}
