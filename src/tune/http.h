/* The web server, and who gets in. Every address starts with /TOKEN/. It runs on the caller's
 * thread. */
#pragma once

#include "base/error.h"

enum { TOKEN_LENGTH = 32 };

struct http_request {
    bool post;
    const char *path; /* after the token, such as "" or "api/save" */
    const char *body;
};

struct http_response {
    unsigned status;
    const char *type;
    void *bytes; /* from malloc(); the server frees them */
    size_t length;
};

struct http_params {
    int port; /* zero for any that is free */
    bool lan; /* otherwise it listens on loopback alone */
    struct http_response (*answer)(const struct http_request *request, void *user);
    void *user;
};

struct http;

struct http *http_create(const struct http_params *params, struct error *error);
void http_destroy(struct http *http);

int http_port(const struct http *http);
const char *http_token(const struct http *http);

/* Answers whatever comes within that time. */
void http_serve(struct http *http, int timeout_ms);
