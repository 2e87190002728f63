/* Time moves from one due moment to the next, never in frames, so what plays depends on the
 * inputs' timestamps alone.
 *
 * The overlap rule: a button outranks a sensor, a sensor outranks a timer, and among equals the
 * newest wins. What is covered comes back afterwards if it is still held. */
#include "play/player.h"

#include <stdlib.h>
#include <string.h>

#include "play/trigger.h"

struct player {
    const struct config *config;
    struct live_trigger *triggers; /* one for each of the config's */
    struct claim command;          /* from player_press() */
    uint64_t turns;

    bool started;
    int64_t now_ns;
    int64_t quiet_ns; /* when a visitor last played */

    struct cue cue;
    const struct gesture *unseen; /* begun since the last player_advance(), or NULL */
    uint64_t unseen_serial;
};

static bool outranks(const struct claim *claim, const struct claim *other)
{
    if (!claim->gesture || !other->gesture)
        return claim->gesture;
    return claim->rank != other->rank ? claim->rank > other->rank : claim->turn > other->turn;
}

/* Its gesture is NULL if nothing plays. */
static const struct claim *top_claim(const struct player *player)
{
    const struct claim *top = &player->command;
    for (int i = 0; i < player->config->trigger_count; i++)
        if (outranks(&player->triggers[i].claim, top))
            top = &player->triggers[i].claim;
    return top;
}

/* After a claim has ended. If the one beneath holds the same gesture, that simply plays on. */
static void uncover(struct player *player)
{
    const struct gesture *gesture = top_claim(player)->gesture;
    if (gesture && gesture != player->cue.gesture)
        player->cue.serial++;
    player->cue.gesture = gesture;
}

static void begin(struct player *player, struct claim *claim, const struct gesture *gesture,
                  enum rank rank)
{
    *claim = (struct claim){gesture, rank, ++player->turns, player->now_ns};
    player->cue.gesture = player->unseen = gesture;
    player->unseen_serial = ++player->cue.serial;
}

static void step_look(struct player *player, struct live_trigger *trigger)
{
    const struct config *config = player->config;
    const struct trigger *spec = trigger->spec;
    const struct look *shown = player->cue.look_chosen
                                   ? player->cue.look
                                   : config_find_look(config, config->settings.picture.look);
    /* Passes over the look already on screen, so that every firing shows. */
    for (int tries = 0; tries < spec->look_count; tries++) {
        int look =
            spec->looks[playlist_next(&trigger->looks, spec->look_count, spec->settings.order)];
        player->cue.look = look < 0 ? NULL : &config->looks[look];
        player->cue.look_chosen = true;
        if (player->cue.look != shown)
            break;
    }
}

static void fire(struct player *player, struct live_trigger *trigger, enum rank rank)
{
    const struct trigger *spec = trigger->spec;
    trigger->armed = false;
    if (spec->settings.mode == MODE_TOGGLE && trigger_held(trigger) &&
        top_claim(player) == &trigger->claim) {
        trigger->toggled_on = false;
        return;
    }

    trigger->firings++;
    if (rank != RANK_TIMER)
        player->quiet_ns = player->now_ns;
    step_look(player, trigger);
    if (spec->gesture_count == 0) {
        trigger_stop(trigger, player->now_ns);
        return;
    }
    int place = playlist_next(&trigger->gestures, spec->gesture_count, spec->settings.order);
    begin(player, &trigger->claim, &player->config->gestures[spec->gestures[place]], rank);
    trigger->toggled_on = true;
}

/* These three are a trigger's own times, changed by what else is playing. */
static int64_t fire_ns(const struct live_trigger *trigger, const struct claim *top)
{
    bool outranked = top->gesture && top->rank > trigger_rank(trigger);
    return outranked && trigger->spec->gesture_count > 0 ? NEVER : trigger_fire_ns(trigger);
}

static int64_t timer_ns(const struct player *player, const struct live_trigger *trigger,
                        const struct claim *top)
{
    return top->gesture ? NEVER : trigger_timer_ns(trigger, player->quiet_ns);
}

static int64_t end_ns(const struct live_trigger *trigger, const struct claim *top)
{
    bool covered = trigger->claim.gesture && top != &trigger->claim;
    return covered && !trigger_held(trigger) ? 0 : trigger_end_ns(trigger);
}

static int64_t next_due_ns(const struct player *player)
{
    const struct claim *top = top_claim(player);
    int64_t due_ns = NEVER;
    for (int i = 0; i < player->config->trigger_count; i++) {
        const struct live_trigger *trigger = &player->triggers[i];
        const int64_t times[] = {sense_due_ns(&trigger->sense), end_ns(trigger, top),
                                 fire_ns(trigger, top), timer_ns(player, trigger, top)};
        for (size_t t = 0; t < ARRAY_LEN(times); t++)
            due_ns = MIN(due_ns, times[t]);
    }
    return due_ns;
}

static void move_clock(struct player *player, int64_t time_ns)
{
    const struct claim *top = top_claim(player);
    player->now_ns = MAX(player->now_ns, time_ns);
    if (top->gesture && top->rank != RANK_TIMER)
        player->quiet_ns = player->now_ns;
}

static void take_due(struct player *player, int64_t due_ns)
{
    int count = player->config->trigger_count;
    struct live_trigger *triggers = player->triggers;
    move_clock(player, due_ns);
    int64_t now_ns = player->now_ns;

    const struct claim *top = top_claim(player);
    for (int i = 0; i < count; i++) {
        trigger_settle(&triggers[i], due_ns, now_ns);
        if (end_ns(&triggers[i], top) <= now_ns)
            trigger_stop(&triggers[i], now_ns);
    }
    for (int i = 0; i < count; i++)
        if (triggers[i].armed && fire_ns(&triggers[i], top_claim(player)) <= now_ns)
            fire(player, &triggers[i], trigger_rank(&triggers[i]));
    for (int i = 0; i < count; i++)
        if (timer_ns(player, &triggers[i], top_claim(player)) <= now_ns)
            fire(player, &triggers[i], RANK_TIMER);
    uncover(player);
}

/* An edge may be stamped a little before the last frame. It is debounced by its own time, and
 * acted on now. */
static void run_until(struct player *player, int64_t time_ns)
{
    if (!player->started)
        player->now_ns = player->quiet_ns = time_ns;
    player->started = true;
    for (int64_t due_ns; (due_ns = next_due_ns(player)) <= time_ns;)
        take_due(player, due_ns);
    move_clock(player, time_ns);
}

static const struct gesture *same_gesture(const struct config *config, const struct gesture *old)
{
    return old ? config_find_gesture(config, old->name) : NULL;
}

static void carry_triggers(struct player *player, const struct config *config)
{
    const struct config *old = player->config;
    struct live_trigger *triggers = checked(calloc(config->trigger_count + 1, sizeof *triggers));
    for (int i = 0; i < config->trigger_count; i++) {
        struct live_trigger *trigger = &triggers[i];
        const struct trigger *spec = &config->triggers[i];
        const struct trigger *before = old ? config_find_trigger(old, spec->name) : NULL;
        if (before)
            *trigger = player->triggers[before - old->triggers];
        else
            trigger_init(trigger, spec, config->settings.mosh.seed);

        trigger->spec = spec;
        sense_configure(&trigger->sense, &spec->settings, player->now_ns);
        const struct gesture *gesture = same_gesture(config, trigger->claim.gesture);
        if (trigger->claim.gesture && !gesture)
            trigger_stop(trigger, player->now_ns);
        trigger->claim.gesture = gesture;
    }
    free(player->triggers);
    player->triggers = triggers;
}

/* A look that a trigger stepped to gives way when the artist picks another, and when no trigger
 * is left that could step on from it. */
static void carry_look(struct player *player, const struct config *config)
{
    struct cue *cue = &player->cue;
    if (!cue->look_chosen)
        return;
    bool stepped = false;
    for (int i = 0; i < config->trigger_count; i++)
        stepped |= config->triggers[i].look_count > 0;

    const struct look *old = cue->look;
    cue->look = old ? config_find_look(config, *old->path ? old->path : old->name) : NULL;
    cue->look_chosen =
        stepped && (cue->look || !old) &&
        strcmp(config->settings.picture.look, player->config->settings.picture.look) == 0;
    if (!cue->look_chosen)
        cue->look = NULL;
}

void player_configure(struct player *player, const struct config *config)
{
    carry_triggers(player, config);
    carry_look(player, config);
    player->command.gesture = same_gesture(config, player->command.gesture);
    player->cue.gesture = same_gesture(config, player->cue.gesture);
    player->unseen = same_gesture(config, player->unseen);
    player->config = config;
    uncover(player);
}

struct player *player_create(const struct config *config)
{
    struct player *player = checked(calloc(1, sizeof *player));
    carry_triggers(player, config);
    player->config = config;
    return player;
}

void player_destroy(struct player *player)
{
    if (player)
        free(player->triggers);
    free(player);
}

void player_set_input(struct player *player, int trigger, enum trigger_input input, bool active,
                      int64_t time_ns)
{
    struct sense *sense = &player->triggers[trigger].sense;
    run_until(player, time_ns);
    debounce_set(input == INPUT_KEY ? &sense->key : &sense->line, active, time_ns);
    run_until(player, time_ns);
}

void player_press(struct player *player, const struct gesture *gesture, int64_t time_ns)
{
    run_until(player, time_ns);
    begin(player, &player->command, gesture, RANK_BUTTON);
    run_until(player, time_ns);
}

void player_release(struct player *player, int64_t time_ns)
{
    run_until(player, time_ns);
    player->command.gesture = NULL;
    run_until(player, time_ns);
    uncover(player);
}

bool player_wants_motion(const struct player *player)
{
    for (int i = 0; i < player->config->trigger_count; i++)
        if (player->config->triggers[i].settings.presence > 0)
            return true;
    return false;
}

void player_see(struct player *player, const struct flow *flow, int64_t time_ns)
{
    run_until(player, time_ns);
    for (int i = 0; i < player->config->trigger_count; i++)
        if (player->config->triggers[i].settings.presence > 0)
            sense_see(&player->triggers[i].sense, flow, time_ns);
}

struct cue player_advance(struct player *player, int64_t time_ns)
{
    run_until(player, time_ns);
    struct cue cue = player->cue;
    if (player->unseen) {
        cue.gesture = player->unseen;
        cue.serial = player->unseen_serial;
    }
    player->unseen = NULL;
    return cue;
}

const struct gesture *player_held(const struct player *player)
{
    return player->cue.gesture;
}

uint64_t player_played(const struct player *player)
{
    return player->turns;
}

struct trigger_state player_trigger_state(const struct player *player, int trigger)
{
    const struct live_trigger *live = &player->triggers[trigger];
    return (struct trigger_state){
        .active = live->sense.active || live->sense.line.level,
        .playing = top_claim(player) == &live->claim,
        .stuck = sense_stuck(&live->sense, player->now_ns),
        .warming_up = !live->sense.warm && live->spec->settings.gpio != NO_PIN,
        .presence = live->sense.moving,
        .firings = live->firings,
    };
}
