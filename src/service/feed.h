/* Keeps a source of frames going: opens it, and opens it again whenever it fails or its settings
 * change. */
#pragma once

#include <systemd/sd-event.h>

#include "service/health.h"
#include "source/source.h"

/* Set the first four, and leave the rest zero. */
struct feed {
    sd_event *loop;
    void (*on_frame)(void *user);
    /* Called before a source goes. It must end the GPU's use of the frame on loan. */
    void (*on_closing)(void *user);
    void *user;

    struct health health;
    struct source *source;
    sd_event_source *watch;
    struct source_params params;
    struct source_status status;
    const struct frame *on_loan;
    uint64_t counted;    /* the serial of the last frame taken */
    int64_t retry_ns;    /* when a failed source is next tried */
    int64_t expected_ns; /* until when a new one is waited for, with no standby picture */
};

/* Call a few times a second, and when the settings change. NULL keeps it closed. */
void feed_tend(struct feed *feed, const struct source_params *params);

bool feed_is_running(const struct feed *feed);

/* Whether there is no camera, and none is about to start. */
bool feed_is_absent(const struct feed *feed);

/* The newest frame, or NULL, and how many were missed since the last. */
const struct frame *feed_take(struct feed *feed, int *missed);
void feed_give_back(struct feed *feed);
