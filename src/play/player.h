/* Decides which gesture is held, from the triggers' inputs and the time. It does no I/O and reads
 * no clock. Times never go backwards, and in an installation count from switching on. */
#pragma once

#include <stdint.h>

#include "base/flow.h"
#include "settings/config.h"

struct player;

enum trigger_input { INPUT_GPIO, INPUT_KEY };

struct cue {
    const struct gesture *gesture; /* held now, or NULL; part of the current config */
    uint64_t serial;               /* counts the gestures begun, so a change is a new press */
    /* The look that a trigger last stepped to, if one has: NULL is then the look `none`. */
    bool look_chosen;
    const struct look *look;
};

struct trigger_state {
    bool active;  /* after debouncing */
    bool playing; /* it holds the present gesture */
    bool stuck;   /* active for far longer than a visitor would keep it so */
    bool warming_up;
    float presence; /* per cent of its region that moves */
    uint64_t firings;
};

/* The config is borrowed until the next player_configure() returns. Across one, triggers and
 * gestures are matched by name, so that what is playing plays on. */
struct player *player_create(const struct config *config);
void player_destroy(struct player *player);
void player_configure(struct player *player, const struct config *config);

/* A raw edge or a first level of config->triggers[trigger], with polarity already applied. */
void player_set_input(struct player *player, int trigger, enum trigger_input input, bool active,
                      int64_t time_ns);

/* A button from a command or a script. It has no hold limits. */
void player_press(struct player *player, const struct gesture *gesture, int64_t time_ns);
void player_release(struct player *player, int64_t time_ns);

/* Whether a presence trigger needs player_see() each frame. */
bool player_wants_motion(const struct player *player);
void player_see(struct player *player, const struct flow *flow, int64_t time_ns);

/* Runs the debouncers and timers up to this time. A gesture that began since the last call is in
 * the cue even if it has already ended, so that no press is lost between two frames. */
struct cue player_advance(struct player *player, int64_t time_ns);

/* What is held now, or NULL, and how many gestures have been pressed or fired. */
const struct gesture *player_held(const struct player *player);
uint64_t player_played(const struct player *player);

struct trigger_state player_trigger_state(const struct player *player, int trigger);
