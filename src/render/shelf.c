#include "render/shelf.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

enum { MAX_ITEMS = 8 };

static const int64_t retry_ns = 5 * NS_PER_S;
static const int64_t longest_room_ns = 60 * NS_PER_S;
static const int64_t room_period_ns = 230 * NS_PER_MS;

struct item {
    struct gesture_settings key; /* `picture` is START_CURRENT in a free item */
    struct gl_target targets[2]; /* the newest first */
    int filled;
    int64_t time_ns[2];
    uint64_t request; /* a file that is wanted, or zero */
    int64_t ask_ns;
};

struct shelf {
    const struct kit *kit;
    struct picture_program slew;
    struct item items[MAX_ITEMS];
    uint64_t requests;
    int64_t now_ns, room_ns; /* the time that the room takes to forget anything */
};

struct shelf *shelf_create(const struct kit *kit, struct error *error)
{
    struct shelf *shelf = checked(calloc(1, sizeof *shelf));
    shelf->kit = kit;
    if (picture_program_init(&shelf->slew, &SHADER("slew.frag"), error))
        return shelf;
    shelf_destroy(shelf);
    return NULL;
}

void shelf_destroy(struct shelf *shelf)
{
    if (!shelf)
        return;
    for (int i = 0; i < MAX_ITEMS; i++)
        gl_targets_finish(shelf->items[i].targets, 2);
    picture_program_finish(&shelf->slew);
    free(shelf);
}

static bool serves(const struct item *item, const struct gesture_settings *gesture)
{
    const struct gesture_settings *key = &item->key;
    return key->picture == gesture->picture &&
           (key->picture != START_PAST || key->past_s == gesture->past_s) &&
           (key->picture != START_FOLDER ||
            (key->order == gesture->order && strcmp(key->folder, gesture->folder) == 0));
}

static struct item *find(struct shelf *shelf, const struct gesture_settings *gesture)
{
    for (int i = 0; i < MAX_ITEMS; i++)
        if (serves(&shelf->items[i], gesture))
            return &shelf->items[i];
    return NULL;
}

bool shelf_stock(struct shelf *shelf, const struct gesture_settings *const *wanted, int count,
                 struct size size, struct error *error)
{
    for (struct item *item = shelf->items; item < shelf->items + MAX_ITEMS; item++) {
        bool needed = false;
        for (int i = 0; i < count; i++)
            needed |= serves(item, wanted[i]) && size_equal(item->targets->size, size);
        if (!needed) {
            gl_targets_finish(item->targets, 2);
            *item = (struct item){};
        }
    }
    for (int i = 0; i < count; i++) {
        enum start_picture kind = wanted[i]->picture;
        if (kind == START_CURRENT || kind == START_LOOK || find(shelf, wanted[i]))
            continue;
        struct item *item = find(shelf, &(struct gesture_settings){.picture = START_CURRENT});
        if (!item)
            break;
        item->key = *wanted[i];
        item->request = kind == START_FOLDER ? ++shelf->requests : 0;
        if (!gl_targets_resize(item->targets, kind == START_FOLDER ? 1 : 2, size, error))
            return false;
    }
    return true;
}

static void turn_over(struct item *item, int64_t time_ns)
{
    SWAP(item->targets[0], item->targets[1]);
    item->time_ns[1] = item->time_ns[0];
    item->time_ns[0] = time_ns;
    item->filled = MIN(item->filled + 1, 2);
}

/* Two pictures are enough: the older is between two thirds and four thirds of past_s old. */
static void see_past(struct shelf *shelf, struct item *item, const struct picture *live,
                     int64_t longest_ns)
{
    int64_t period_ns = MIN(seconds_to_ns(item->key.past_s) * 2 / 3, longest_ns / 2);
    if (item->filled && shelf->now_ns - item->time_ns[0] < period_ns)
        return;
    turn_over(item, shelf->now_ns);
    kit_copy(shelf->kit, item->targets, live, COLOUR_SPACE_RGB);
}

/* Stepping towards the camera at a fixed pace finds each pixel's median, which is the room. It also
 * bounds how long anyone stays in it. */
static void see_room(struct shelf *shelf, struct item *item, const struct picture *live)
{
    int64_t since_ns = shelf->now_ns - item->time_ns[0];
    if (item->filled && since_ns < room_period_ns)
        return;
    float levels =
        item->filled ? ceilf(255 * (float)since_ns / (float)shelf->room_ns - 0.02f) : 255;
    turn_over(item, shelf->now_ns);
    picture_pass_begin(&shelf->slew, item->targets, live, COLOUR_SPACE_RGB);
    pass_texture("u_shown", item->targets[1].texture, GL_NEAREST);
    pass_float("u_step", levels / 255);
    pass_draw();
}

void shelf_see(struct shelf *shelf, const struct picture *live, int64_t time_ns, int64_t longest_ns)
{
    shelf->now_ns = time_ns;
    shelf->room_ns = MIN(longest_ns, longest_room_ns);
    for (struct item *item = shelf->items; item < shelf->items + MAX_ITEMS; item++)
        if (item->key.picture == START_PAST)
            see_past(shelf, item, live, longest_ns);
        else if (item->key.picture == START_ROOM)
            see_room(shelf, item, live);
}

bool shelf_take(struct shelf *shelf, const struct gesture_settings *gesture, bool advance,
                int64_t time_ns, struct shelved *shelved)
{
    struct item *item = find(shelf, gesture);
    if (!item || !item->filled)
        return false;
    int which = gesture->picture == START_PAST ? item->filled - 1 : 0;
    shelved->picture = picture_of_target(&item->targets[which], COLOUR_SPACE_RGB);
    shelved->since_ns = gesture->picture == START_PAST   ? item->time_ns[which]
                        : gesture->picture == START_ROOM ? time_ns - shelf->room_ns
                                                         : time_ns;
    if (gesture->picture == START_FOLDER && advance && !item->request)
        item->request = ++shelf->requests;
    return true;
}

void shelf_forget(struct shelf *shelf)
{
    for (struct item *item = shelf->items; item < shelf->items + MAX_ITEMS; item++)
        if (item->key.picture != START_FOLDER && item->filled) {
            gl_target_clear(&item->targets[0]);
            gl_target_clear(&item->targets[1]);
            item->filled = 0;
        }
}

bool shelf_wants(struct shelf *shelf, struct picture_request *request)
{
    for (const struct item *item = shelf->items; item < shelf->items + MAX_ITEMS; item++)
        if (item->request && item->ask_ns <= shelf->now_ns) {
            *request = (struct picture_request){item->request, item->key.folder, item->key.order,
                                                item->targets->size};
            return true;
        }
    return false;
}

void shelf_give(struct shelf *shelf, uint64_t id, const uint8_t *rgba)
{
    for (struct item *item = shelf->items; item < shelf->items + MAX_ITEMS; item++) {
        if (item->request != id)
            continue;
        item->filled = rgba != NULL;
        item->request = rgba ? 0 : ++shelf->requests;
        item->ask_ns = rgba ? 0 : shelf->now_ns + retry_ns;
        if (!rgba)
            return;
        glBindTexture(GL_TEXTURE_2D, item->targets->texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, item->targets->size.width,
                        item->targets->size.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    }
}
