/* The running installation: one event loop that owns every device and all state. */
#pragma once

#include <systemd/sd-device.h>

#include "input/keys.h"
#include "input/pins.h"
#include "service/control.h"
#include "service/feed.h"
#include "service/grab.h"
#include "service/retune.h"
#include "source/slides.h"

enum {
    EXIT_NO_DISPLAY = 3,
    EXIT_POWER_OFF = 64, /* the unit then shuts the computer down */
    MAX_OVERRIDES = 512,
};

struct piece_params {
    const char *config_path; /* or NULL */
    const char *const *sets;
    int set_count;
    bool need_display; /* end with EXIT_NO_DISPLAY if there is none at the start */
};

/* Runs until a signal ends it. Returns the exit status. */
int piece_run(const struct piece_params *params);

/* The rest is for the files of this folder. */

struct piece {
    sd_event *loop;
    struct retune *retune;
    struct config *config;
    uint64_t generation; /* counts configs, so that a client can tell when to ask again */
    struct player *player;
    struct pins *pins;
    struct keys *keys;
    struct slides *slides;
    struct feed feed;
    struct stage stage;
    struct control *control;
    struct health config_health, inputs_health, power_health;

    /* What clients have asked for. */
    char *overrides[MAX_OVERRIDES];
    int override_owners[MAX_OVERRIDES], override_count;
    int holder; /* the client whose going releases the gesture, or -1 */
    struct {
        int wanted;
        enum grab_kind kind;
    } watchers[CONTROL_MAX_CLIENTS];
    struct grab grab;
    int grab_client;

    bool open; /* within opening hours */
    bool standby_due;
    int64_t start_ns, alive_ns, ticks;
    uint64_t frames, late_frames;
    uint64_t counted_frames; /* as of `counted_ns`, for the rate */
    int64_t counted_ns;
    float fps;
    int64_t under_voltage_ns; /* when it was last seen, or zero */
};

/* Builds the config again, with the clients' overrides. If `strict`, a config with a new fault is
 * refused. */
bool piece_reconfigure(struct piece *piece, bool strict, struct error *error);

/* As above, after reading the files now. */
void piece_reload(struct piece *piece);

/* requests.c. Answers one line; as control_listener. */
bool piece_on_request(int client, char *line, void *user);
void piece_on_gone(int client, void *user);

/* requests.c. Starts the copy that a client is waiting for, and hands over one that is done. */
void piece_begin_grab(struct piece *piece, int64_t time_ns);
void piece_continue_grab(struct piece *piece);

/* status.c. What `status --json` prints. */
cJSON *piece_status(struct piece *piece);
