/* The pictures that gestures start from, kept ready: the past, the empty room and the artist's
 * files. Each takes memory only while something that may play needs it. */
#pragma once

#include "render/kit.h"
#include "settings/settings.h"

/* The engine opens no file, so it asks for the pictures that it needs ahead of time. */
struct picture_request {
    uint64_t id; /* differs from one request to the next */
    const char
        *path; /* a folder, for its next picture, or one picture; lasts until the next step */
    enum order order;
    struct size size; /* to scale and crop it to */
};

struct shelved {
    struct picture picture;
    int64_t since_ns; /* it shows nobody who had left by this time */
};

struct shelf;

struct shelf *shelf_create(const struct kit *kit, struct error *error);
void shelf_destroy(struct shelf *shelf);

/* Keeps the pictures of these gestures, and frees any others. */
bool shelf_stock(struct shelf *shelf, const struct gesture_settings *const *wanted, int count,
                 struct size size, struct error *error);

/* Learns from a live frame, now and then. Nothing that it keeps is older than `longest_ns`. */
void shelf_see(struct shelf *shelf, const struct picture *live, int64_t time_ns,
               int64_t longest_ns);

/* False if it has none to give. With `advance`, a folder moves on to its next picture. */
bool shelf_take(struct shelf *shelf, const struct gesture_settings *gesture, bool advance,
                int64_t time_ns, struct shelved *shelved);

/* Wipes what came from the camera. */
void shelf_forget(struct shelf *shelf);

/* As engine_wants_picture() and engine_give_picture(). */
bool shelf_wants(struct shelf *shelf, struct picture_request *request);
void shelf_give(struct shelf *shelf, uint64_t id, const uint8_t *rgba);
