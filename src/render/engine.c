#include "render/engine.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "render/calm.h"
#include "render/ingest.h"
#include "render/looks/looks.h"
#include "render/mosh/mosh.h"
#include "render/mosh/tape.h"
#include "render/motion/motion.h"
#include "render/scene/scene.h"

/* Why a gesture is kept ready. Only having been asked for outlasts a change of settings. */
enum readiness { UNREADY, READY_IN_USE, READY_ASKED };

struct engine {
    const struct config *config;
    struct player *player;
    struct envelope envelope;
    struct size size;

    struct kit kit;
    struct ingest *ingest;
    struct scene *scene;
    struct motion *motion;
    struct looks *looks;
    struct shelf *shelf;
    struct tape tape;
    struct blocks blocks;
    struct mosh mosh;
    struct calm calm;
    struct presenter presenter;
    struct gl_target camera_luma, look_luma;

    enum readiness prepared[CONFIG_MAX_GESTURES]; /* by place in the config */
    bool stocked;                                 /* memory has been taken for all that are ready */
    bool hears_the_past;             /* one of them uses motion from before its press */
    struct gesture_settings standby; /* how the shelf knows a standby picture */

    bool always_measure, measured, had_camera;
    bool awaits_picture; /* the gesture had to open without its file */
    int64_t since_ns;    /* the history shows nobody who had left by this time */
    struct picture output;
    char look[NAME_CAPACITY];
};

/* What the passes of one step hand to one another. */
struct step {
    int64_t time_ns;
    struct stroke stroke;
    const struct settings *settings; /* the gesture's, while one plays */
    const struct look *look;
    float moving; /* per cent of the last frame, if anything wants to know */
    struct look_frame plain;
    struct picture live; /* the camera in its look */
    struct taped taped;
};

struct engine *engine_create(const struct config *config, struct player *player,
                             struct error *error)
{
    struct engine *e = checked(calloc(1, sizeof *e));
    e->player = player;
    bool made = kit_init(&e->kit, error) && (e->ingest = ingest_create(error)) &&
                (e->scene = scene_create(&e->kit, error)) && (e->motion = motion_create(error)) &&
                (e->looks = looks_create(&e->kit, error)) &&
                (e->shelf = shelf_create(&e->kit, error)) && tape_init(&e->tape, error) &&
                blocks_init(&e->blocks, error) && mosh_init(&e->mosh, &e->kit, error) &&
                calm_init(&e->calm, &e->kit, error) && presenter_init(&e->presenter, error);
    if (!made) {
        engine_destroy(e);
        return NULL;
    }
    engine_configure(e, config);
    return e;
}

void engine_destroy(struct engine *engine)
{
    if (!engine)
        return;
    gl_target_finish(&engine->camera_luma);
    gl_target_finish(&engine->look_luma);
    presenter_finish(&engine->presenter);
    calm_finish(&engine->calm);
    mosh_finish(&engine->mosh);
    blocks_finish(&engine->blocks);
    tape_finish(&engine->tape);
    shelf_destroy(engine->shelf);
    looks_destroy(engine->looks);
    motion_destroy(engine->motion);
    scene_destroy(engine->scene);
    ingest_destroy(engine->ingest);
    kit_finish(&engine->kit);
    free(engine);
}

static void make_ready(struct engine *engine, const struct gesture *gesture, enum readiness why)
{
    enum readiness *prepared = &engine->prepared[gesture - engine->config->gestures];
    if (*prepared != UNREADY)
        return;
    *prepared = why;
    engine->stocked = false;
}

void engine_prepare(struct engine *engine, const struct gesture *gesture)
{
    make_ready(engine, gesture, READY_ASKED);
}

void engine_configure(struct engine *engine, const struct config *config)
{
    const struct config *old = engine->config;
    enum readiness prepared[CONFIG_MAX_GESTURES] = {READY_IN_USE}; /* mosh, for a bare `press` */
    for (int i = 0; old && i < old->gesture_count; i++) {
        const struct gesture *same = config_find_gesture(config, old->gestures[i].name);
        if (same && engine->prepared[i] == READY_ASKED)
            prepared[same - config->gestures] = READY_ASKED;
    }
    for (int i = 0; i < config->trigger_count; i++)
        for (int place = 0; place < config->triggers[i].gesture_count; place++)
            prepared[config->triggers[i].gestures[place]] = READY_IN_USE;
    memcpy(engine->prepared, prepared, sizeof prepared);

    envelope_configure(&engine->envelope, config);
    looks_configure(engine->looks, config);
    engine->config = config;
    engine->stocked = false;
    engine->standby.picture =
        *config->settings.picture.standby == '/' ? START_FOLDER : START_CURRENT;
    memcpy(engine->standby.folder, config->settings.picture.standby, TEXT_CAPACITY);
}

/* Takes the memory that every gesture which may play will need, so that no press has to. */
static bool stock(struct engine *engine, struct error *error)
{
    const struct config *config = engine->config;
    const struct gesture_settings *wanted[CONFIG_MAX_GESTURES + 1] = {&engine->standby};
    float block_size = config->settings.mosh.block_size;
    int count = 1;
    bool reel = engine->hears_the_past = false;
    for (int i = 0; i < config->gesture_count; i++) {
        const struct settings *settings = &config->gestures[i].settings;
        if (engine->prepared[i] == UNREADY)
            continue;
        wanted[count++] = &settings->gesture;
        block_size = MIN(block_size, settings->mosh.block_size);
        engine->hears_the_past |= settings->gesture.delay_ms > 0;
        reel |= settings->gesture.delay_ms > 0 || settings->gesture.loop_ms > 0;
    }
    engine->stocked =
        shelf_stock(engine->shelf, wanted, count, engine->size, error) &&
        blocks_resize(&engine->blocks, engine->size, block_size, error) &&
        tape_resize(&engine->tape, motion_field(engine->motion)->size, reel, error) &&
        (!config->settings.safety.flash_limit || calm_resize(&engine->calm, engine->size, error));
    return engine->stocked;
}

bool engine_resize(struct engine *engine, struct size size, struct error *error)
{
    engine->size = size;
    envelope_restart(&engine->envelope);
    return mosh_resize(&engine->mosh, size, error) && motion_resize(engine->motion, size, error) &&
           gl_target_resize(&engine->camera_luma, kit_soft_size(size), error) &&
           gl_target_resize(&engine->look_luma, size_divided(kit_soft_size(size), 2), error) &&
           stock(engine, error);
}

static void stop_measuring(struct engine *engine)
{
    if (!engine->measured)
        return;
    motion_forget(engine->motion);
    tape_forget(&engine->tape);
    gl_target_clear(&engine->camera_luma);
    gl_target_clear(&engine->look_luma);
    engine->measured = false;
}

void engine_forget(struct engine *engine)
{
    stop_measuring(engine);
    envelope_restart(&engine->envelope);
    ingest_forget(engine->ingest);
    looks_forget(engine->looks);
    scene_forget(engine->scene);
    shelf_forget(engine->shelf);
    mosh_forget(&engine->mosh);
    calm_forget(&engine->calm);
    gl_target_clear(&engine->calm.probe);
    engine->calm.probed = false;
}

/* Decides what plays. Everything read back here was drawn in the last step, and is finished. */
static void cue_step(struct engine *engine, struct step *step)
{
    const struct config *config = engine->config;
    if (engine->measured && player_wants_motion(engine->player)) {
        struct flow flow = motion_read(engine->motion);
        player_see(engine->player, &flow, step->time_ns);
    }
    struct shelved shelved;
    const struct gesture *playing = engine->envelope.gesture;
    /* A calmed picture is slow to follow, so it is given a head start. */
    float forget_s = config->settings.safety.forget_s * (engine->calm.active ? 0.75f : 1);
    if (step->time_ns - engine->since_ns >= seconds_to_ns(forget_s) ||
        (playing && engine->awaits_picture &&
         shelf_take(engine->shelf, &playing->settings.gesture, false, step->time_ns, &shelved)))
        envelope_restart(&engine->envelope);

    struct cue cue = player_advance(engine->player, step->time_ns);
    step->stroke = envelope_advance(&engine->envelope, cue, step->time_ns);
    if (engine->measured && tape_is_waiting(&engine->tape, &step->stroke)) {
        struct flow flow = motion_read(engine->motion);
        step->moving = 100 * flow_moving_share(&flow, REGION_WHOLE);
    }

    const struct gesture *gesture = engine->envelope.gesture;
    step->settings = gesture ? &gesture->settings : &config->settings;
    bool overridden = gesture && gesture->sets[option_find("picture", "look") - options];
    step->look = cue.look_chosen && !overridden
                     ? cue.look
                     : config_find_look(config, step->settings->picture.look);
    text_format(engine->look, sizeof engine->look, "%s", step->look ? step->look->name : "");
    /* One that starts unready was pressed by command, and may well be again. */
    if (gesture)
        make_ready(engine, gesture,
                   step->stroke.opening == FROM_GESTURE ? READY_ASKED : READY_IN_USE);
}

static bool draw_standby(struct engine *engine, struct step *step, struct error *error)
{
    const char *name = engine->config->settings.picture.standby;
    struct shelved shelved;
    if (shelf_take(engine->shelf, &engine->standby, false, step->time_ns, &shelved)) {
        step->plain.camera = shelved.picture;
        return true;
    }
    enum scene_kind kind = !strcmp(name, "demo")    ? SCENE_DEMO
                           : !strcmp(name, "black") ? SCENE_BLACK
                                                    : SCENE_TUNNEL;
    step->plain.has_depth = kind == SCENE_DEMO;
    return scene_draw(engine->scene, kind, engine->size, step->time_ns, &step->plain.camera, error);
}

static bool take_camera(struct engine *engine, const struct frame *frame, struct step *step,
                        struct error *error)
{
    const struct camera_settings *camera = &step->settings->camera;
    struct picture *picture = &step->plain.camera;
    if (!frame)
        return draw_standby(engine, step, error);
    step->plain.has_depth = frame->format == FRAME_DEMO;
    if (frame->format == FRAME_DEMO
            ? !scene_draw(engine->scene, SCENE_DEMO, engine->size, step->time_ns, picture, error)
            : !ingest_frame(engine->ingest, frame, camera->import, picture, error))
        return false;

    enum mirror mirror = step->settings->picture.mirror;
    *picture = picture_flipped(*picture, camera->upside_down, camera->upside_down);
    *picture = picture_covering(picture_cropped(*picture, camera->crop), engine->size);
    *picture = picture_flipped(
        *picture, mirror == MIRROR_ON || (mirror == MIRROR_AUTO && frame->from_camera), false);
    return true;
}

static void measure(struct engine *engine, struct step *step)
{
    enum view view = step->settings->picture.view;
    if (!engine->envelope.gesture && !engine->always_measure && !engine->hears_the_past &&
        view != VIEW_MOTION && view != VIEW_LOOKS && !player_wants_motion(engine->player) &&
        !looks_want_motion(engine->looks, step->look)) {
        stop_measuring(engine);
        return;
    }
    kit_reduce_luma(&engine->kit, &engine->camera_luma, &step->plain.camera);
    motion_measure(engine->motion, &engine->camera_luma, step->settings->motion.noise_gate);
    engine->measured = true;
    step->plain.field = motion_field(engine->motion);
    step->taped =
        tape_play(&engine->tape, step->plain.field, &step->stroke, step->moving, step->time_ns);
}

static void decide_blocks(struct engine *engine, const struct step *step)
{
    struct stroke stroke = step->stroke;
    stroke.strength = stroke.gesture ? stroke.strength : 1;
    blocks_decide(&engine->blocks,
                  &(struct block_input){step->settings, &stroke, step->taped.field,
                                        motion_global(engine->motion), engine->kit.noise});
}

static bool open_mosh(struct engine *engine, const struct step *step,
                      const struct mosh_input *input, struct error *error)
{
    const struct gesture_settings *gesture = &step->settings->gesture;
    struct shelved start = {.since_ns = step->time_ns};
    bool own = step->stroke.opening == FROM_GESTURE;
    if (own && gesture->picture == START_LOOK) {
        /* With no look of its own, it starts from the one that was on screen. */
        const char *name = *gesture->look ? gesture->look : engine->config->settings.picture.look;
        if (!looks_draw(engine->looks, config_find_look(engine->config, name), CANVAS_START,
                        &step->plain, &start.picture, error))
            return false;
    } else if (own) {
        own = shelf_take(engine->shelf, gesture, true, step->time_ns, &start);
    }
    engine->awaits_picture =
        !own && step->stroke.opening == FROM_GESTURE && gesture->picture == START_FOLDER;
    if (step->stroke.opening == FROM_GESTURE) /* a keyframe keeps frozen vectors */
        engine->since_ns = start.since_ns;
    mosh_open(&engine->mosh, input, own ? &start.picture : NULL);
    return true;
}

static bool play(struct engine *engine, const struct step *step, struct error *error)
{
    engine->output = step->live;
    if (!step->stroke.gesture) {
        mosh_forget(&engine->mosh);
        return true;
    }
    if (step->look && step->settings->mosh.residual == RESIDUAL_EDGES)
        kit_reduce_luma(&engine->kit, &engine->look_luma, &step->live);
    struct mosh_input input = {&step->stroke, &step->live,
                               step->look ? &engine->look_luma : &engine->camera_luma,
                               &engine->blocks, step->taped.repeating};
    if (step->stroke.opening == CARRY_ON && engine->mosh.used) {
        decide_blocks(engine, step);
        mosh_step(&engine->mosh, &input);
    } else if (!open_mosh(engine, step, &input, error)) {
        return false;
    }
    engine->output = mosh_picture(&engine->mosh);
    return true;
}

static bool draw_view(struct engine *engine, struct step *step, struct error *error)
{
    enum view view = step->settings->picture.view;
    if (view == VIEW_NORMAL) {
        if (!looks_draw(engine->looks, step->look, CANVAS_MAIN, &step->plain, &step->live, error))
            return false;
        shelf_see(engine->shelf, &step->live, step->time_ns,
                  seconds_to_ns(step->settings->safety.forget_s) / 2);
        return play(engine, step, error);
    }
    /* The piece is out of sight, so it keeps nothing, and opens afresh when it is back. */
    mosh_forget(&engine->mosh);
    shelf_forget(engine->shelf);
    if (step->stroke.fresh)
        engine->since_ns = step->time_ns;
    if (view == VIEW_LOOKS)
        return looks_draw_overview(engine->looks, &step->plain, &engine->output, error);
    if (view == VIEW_TESTCARD)
        return scene_draw(engine->scene, SCENE_TESTCARD, engine->size, 0, &engine->output, error);
    decide_blocks(engine, step);
    return mosh_show_motion(&engine->mosh, &engine->blocks, &engine->output, error);
}

bool engine_step(struct engine *engine, const struct frame *frame, int64_t time_ns,
                 struct error *error)
{
    calm_look_back(&engine->calm);
    if (engine->had_camera != (frame != NULL))
        engine_forget(engine);
    engine->had_camera = frame != NULL;

    struct step step = {.time_ns = time_ns};
    cue_step(engine, &step);
    step.plain = (struct look_frame){.size = engine->size,
                                     .time_ns = time_ns,
                                     .strength = step.stroke.gesture ? step.stroke.strength : 0};
    if ((!engine->stocked && !stock(engine, error)) || !take_camera(engine, frame, &step, error))
        return false;
    measure(engine, &step);
    if (!draw_view(engine, &step, error))
        return false;
    looks_tidy(engine->looks, time_ns);

    if (step.settings->safety.flash_limit)
        engine->output = calm_apply(&engine->calm, &engine->output, time_ns);
    else
        calm_forget(&engine->calm);
    return true;
}

void engine_present(struct engine *engine, const struct presentation *presentation)
{
    presenter_draw(&engine->presenter, engine->output, engine->size, presentation);
}

void engine_always_measure(struct engine *engine)
{
    engine->always_measure = true;
}

struct flow engine_read_flow(struct engine *engine)
{
    return motion_read(engine->motion);
}

bool engine_wants_picture(struct engine *engine, struct picture_request *request)
{
    return shelf_wants(engine->shelf, request);
}

void engine_give_picture(struct engine *engine, uint64_t id, const uint8_t *rgba)
{
    shelf_give(engine->shelf, id, rgba);
}

bool engine_browse(struct engine *engine, const char *word, struct error *error)
{
    return looks_browse(engine->looks, word, error);
}

struct engine_status engine_status(const struct engine *engine)
{
    const struct gesture *gesture = engine->envelope.gesture;
    return (struct engine_status){gesture ? gesture->name : NULL,
                                  *engine->look ? engine->look : "none",
                                  ingest_imported(engine->ingest), engine->calm.active};
}

int engine_fault_count(const struct engine *engine)
{
    return looks_fault_count(engine->looks);
}

const char *engine_fault(const struct engine *engine, int index)
{
    return looks_fault(engine->looks, index);
}
