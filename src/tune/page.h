/* Answers the tuning page: its files, its preview and its actions. */
#pragma once

#include "tune/http.h"
#include "tune/session.h"

/* Set `session`, and leave the rest zero. */
struct page {
    struct session *session;
    char held[NAME_CAPACITY];
    int64_t held_ns; /* when the page last said that it is still held */
    int64_t used_ns; /* when someone last did something */
};

/* For http_params. */
struct http_response page_answer(const struct http_request *request, void *user);

/* Call a few times a second. It lets go of a button whose page has gone quiet. */
void page_tick(struct page *page);
