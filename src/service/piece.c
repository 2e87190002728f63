#include "service/piece.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <systemd/sd-daemon.h>

#include "base/board.h"
#include "base/clock.h"
#include "base/log.h"
#include "settings/opening.h"

enum { TICKS_A_SECOND = 4, STANDBY_FPS = 30 };

static const int64_t under_voltage_memory_ns = 600 * NS_PER_S;

/* Frames that the screen has no refresh for are not late. */
static void count_frame(struct piece *piece, int missed, int64_t now_ns)
{
    struct stage *stage = &piece->stage;
    if (stage->display->hz > 0 && piece->fps > 0.9f * stage->display->hz)
        missed = 0;
    piece->late_frames += missed;
    bool playing = engine_status(stage->engine).gesture != NULL;
    bool automatic = !piece->config->settings.picture.size.width;
    if (automatic && governor_count(&stage->governor, missed, playing, now_ns))
        log_info("picture: now %d lines, to keep the frame rate", governor_lines(&stage->governor));
}

/* Draws if there is something new to show, and the screen can take it. */
static void draw(void *user)
{
    struct piece *piece = user;
    if (!stage_is_ready(&piece->stage))
        return;
    int missed = 0;
    const struct frame *frame = feed_take(&piece->feed, &missed);
    if (!frame && !(piece->standby_due && feed_is_absent(&piece->feed)))
        return;
    piece->standby_due = false;

    int64_t now_ns = clock_now_ns();
    pins_drain(piece->pins);
    if (!(piece->open ? stage_draw(&piece->stage, frame, now_ns)
                      : stage_draw_black(&piece->stage))) {
        feed_give_back(&piece->feed);
        return;
    }
    piece->frames++;
    piece_begin_grab(piece, now_ns);
    if (frame)
        count_frame(piece, missed, now_ns);
    slides_serve(piece->slides, piece->stage.engine);
    stage_submit(&piece->stage);
}

static void on_flipped(void *user)
{
    struct piece *piece = user;
    feed_give_back(&piece->feed);
    piece_continue_grab(piece);
    draw(piece);
}

static void on_source_closing(void *user)
{
    struct piece *piece = user;
    if (piece->stage.display)
        glFinish();
}

static void on_browse(const char *word, void *user)
{
    struct piece *piece = user;
    struct error ignored;
    if (piece->stage.engine)
        engine_browse(piece->stage.engine, word, &ignored);
}

static void report_config(struct piece *piece)
{
    const struct engine *engine = piece->stage.engine;
    const char *path = retune_path(piece->retune), *fault = retune_fault(piece->retune);
    if (!fault && piece->config->fault_count > 0)
        fault = piece->config->faults[0];
    if (!fault && engine && engine_fault_count(engine) > 0)
        fault = engine_fault(engine, 0);
    health_report(&piece->config_health, !fault,
                  fault  ? fault
                  : path ? path
                         : "there is no INI, so the defaults apply");
}

static void report_inputs(struct piece *piece)
{
    struct error detail, key_fault;
    bool ok = pins_ok(piece->pins, &detail);
    if (!keys_scan(piece->keys, &key_fault))
        ok = error_set(&detail, "%s", key_fault.text);
    for (int i = 0; i < piece->config->trigger_count; i++)
        if (player_trigger_state(piece->player, i).stuck)
            ok = error_set(&detail, "the trigger %s is stuck on", piece->config->triggers[i].name);
    health_report(&piece->inputs_health, ok, detail.text);
}

static void report_power(struct piece *piece, int64_t now_ns)
{
    if (board_under_voltage())
        piece->under_voltage_ns = now_ns;
    bool low =
        piece->under_voltage_ns && now_ns - piece->under_voltage_ns < under_voltage_memory_ns;
    health_report(&piece->power_health, !low,
                  low ? "under-voltage; use a better power supply or a shorter cable"
                      : "no under-voltage");
}

static void follow_hours(struct piece *piece)
{
    struct tm local;
    tzset();
    bool open = hours_are_open(&piece->config->settings.hours,
                               localtime_r(&(time_t){time(NULL)}, &local)) ||
                !board_clock_is_trusted();
    if (open != piece->open)
        log_info("hours: %s", open ? "open" : "closed");
    piece->open = open;
}

static void tend_devices(struct piece *piece)
{
    if (stage_tend(&piece->stage)) {
        on_source_closing(piece);
        feed_give_back(&piece->feed);
        grab_finish(&piece->grab);
        stage_finish(&piece->stage);
    }
    struct source_params params = stage_source_params(&piece->stage);
    feed_tend(&piece->feed, piece->open ? &params : NULL);
    if (!piece->open)
        health_report(&piece->feed.health, true, "stopped, outside opening hours");
    if (!stage_is_lit(&piece->stage))
        piece->feed.counted = 0;
}

static bool has_new_fault(const struct config *config, const struct config *old,
                          struct error *error)
{
    for (int i = 0; i < config->fault_count; i++) {
        bool known = false;
        for (int j = 0; j < old->fault_count; j++)
            known |= strcmp(config->faults[i], old->faults[j]) == 0;
        if (known)
            continue;
        if (error)
            return !error_set(error, "%s", config->faults[i]);
        if (i > 0) /* report_config() logs the first */
            log_warning("config: %s", config->faults[i]);
    }
    return false;
}

bool piece_reconfigure(struct piece *piece, bool strict, struct error *error)
{
    struct config *old = piece->config;
    struct config *config = retune_build(piece->retune, (const char *const *)piece->overrides,
                                         piece->override_count, old);
    if (has_new_fault(config, old, strict ? error : NULL)) {
        config_destroy(config);
        return false;
    }
    pins_drain(piece->pins);
    piece->config = config;
    piece->generation++;
    player_configure(piece->player, config);
    stage_configure(&piece->stage, config);
    pins_configure(piece->pins, config);
    keys_configure(piece->keys, config);
    config_destroy(old);
    report_config(piece);
    return true;
}

void piece_reload(struct piece *piece)
{
    retune_poll(piece->retune, piece->config, true);
    piece_reconfigure(piece, false, NULL);
}

static void each_second(struct piece *piece, int64_t now_ns)
{
    if (now_ns - piece->counted_ns > NS_PER_S / 2) {
        float fps = (float)((double)(piece->frames - piece->counted_frames) /
                            ns_to_seconds(now_ns - piece->counted_ns));
        piece->fps = piece->fps > 0 && fps > 0 ? (piece->fps + fps) / 2 : fps;
        piece->counted_frames = piece->frames;
        piece->counted_ns = now_ns;
    }
    follow_hours(piece);
    report_inputs(piece);
    report_power(piece, now_ns);
    if (!piece->grab.pixels && now_ns - piece->grab.time_ns > NS_PER_S)
        grab_finish(&piece->grab);
}

static void tick(struct piece *piece)
{
    int64_t now_ns = clock_now_ns();
    piece->alive_ns = now_ns;
    bool playing = player_held(piece->player) != NULL;
    bool ready = piece->open && stage_is_lit(&piece->stage) && feed_is_running(&piece->feed);
    pins_tick(piece->pins, playing && piece->open ? LED_PLAYING : ready ? LED_READY : LED_OFF);
    if (!stage_is_lit(&piece->stage) || !piece->open)
        player_advance(piece->player, now_ns); /* or a press from hours ago would show */
    if (pins_want_shutdown(piece->pins)) {
        log_info("the shutdown button has been held");
        sd_event_exit(piece->loop, EXIT_POWER_OFF);
    }
    if (retune_poll(piece->retune, piece->config, false))
        piece_reconfigure(piece, false, NULL);
    if (piece->ticks++ % TICKS_A_SECOND == 0)
        each_second(piece, now_ns);
    tend_devices(piece);
    report_config(piece);
}

static int rearm(sd_event_source *timer, int per_second)
{
    uint64_t due_us, period_us = 1000000 / per_second,
                     now_us = (uint64_t)(clock_now_ns() / NS_PER_US);
    sd_event_source_get_time(timer, &due_us);
    sd_event_source_set_time(timer, MAX(due_us + period_us, now_us + period_us / 2));
    return sd_event_source_set_enabled(timer, SD_EVENT_ONESHOT);
}

static int on_tick(sd_event_source *timer, uint64_t, void *user)
{
    tick(user);
    return rearm(timer, TICKS_A_SECOND);
}

static int on_standby_frame(sd_event_source *timer, uint64_t, void *user)
{
    struct piece *piece = user;
    piece->standby_due = feed_is_absent(&piece->feed);
    if (piece->standby_due)
        draw(piece);
    return rearm(timer,
                 piece->open && feed_is_absent(&piece->feed) ? STANDBY_FPS : 2 * TICKS_A_SECOND);
}

static int on_signal(sd_event_source *, const struct signalfd_siginfo *signal, void *user)
{
    struct piece *piece = user;
    if (signal->ssi_signo != SIGHUP)
        return sd_event_exit(piece->loop, EXIT_SUCCESS);
    piece_reload(piece);
    return 0;
}

static int on_hotplug(sd_device_monitor *, sd_device *, void *user)
{
    ((struct piece *)user)->stage.hotplug = true;
    return 0;
}

/* The display is also polled, so the piece does without this where there is no udev. */
static sd_device_monitor *watch_hotplug(struct piece *piece)
{
    sd_device_monitor *monitor = NULL;
    if (sd_device_monitor_new(&monitor) >= 0) {
        sd_device_monitor_filter_add_match_subsystem_devtype(monitor, "drm", NULL);
        sd_device_monitor_attach_event(monitor, piece->loop);
        sd_device_monitor_start(monitor, on_hotplug, piece);
    }
    return monitor;
}

/* Before any thread starts, so that all of them inherit the mask. */
static void take_signals(struct piece *piece)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < ARRAY_LEN(numbers); i++) {
        sigset_t set;
        sigemptyset(&set);
        sigaddset(&set, numbers[i]);
        sigprocmask(SIG_BLOCK, &set, NULL);
        sd_event_add_signal(piece->loop, NULL, numbers[i], on_signal, piece);
    }
}

/* A bad line in the INI must never keep the piece from starting, but a bad --set is the user's to
 * mend. */
static bool load_config(struct piece *piece, const struct piece_params *params, struct error *error)
{
    if (!(piece->retune =
              retune_create(params->config_path, params->sets, params->set_count, error)))
        return false;
    piece->config = retune_build(piece->retune, NULL, 0, NULL);
    for (int i = 0; i < piece->config->fault_count; i++)
        if (strncmp(piece->config->faults[i], "--set", strlen("--set")) == 0)
            return error_set(error, "%s", piece->config->faults[i]);
    has_new_fault(piece->config, &(struct config){}, NULL);
    return true;
}

static bool start(struct piece *piece, const struct piece_params *params, struct error *error)
{
    if (sd_event_new(&piece->loop) < 0)
        return error_set(error, "cannot make an event loop");
    take_signals(piece);
    if (!load_config(piece, params, error) ||
        !(piece->control = control_create(
              piece->loop, &(struct control_listener){piece_on_request, piece_on_gone, piece},
              error)))
        return false;
    piece->player = player_create(piece->config);
    piece->slides =
        slides_create((uint64_t)piece->config->settings.mosh.seed + (uint64_t)piece->start_ns);
    piece->feed = (struct feed){piece->loop, draw, on_source_closing, piece,
                                .health = {"camera", .detail = {"starting"}}};
    piece->stage = (struct stage){piece->loop, piece->player, piece->config,
                                  on_flipped,  piece,         .health.name = "display"};
    piece->pins = pins_create(piece->loop, piece->player);
    piece->keys = keys_create(piece->loop, piece->player, on_browse, piece);
    pins_configure(piece->pins, piece->config);
    keys_configure(piece->keys, piece->config);
    sd_event_add_time(piece->loop, NULL, CLOCK_MONOTONIC, 0, 1000, on_tick, piece);
    sd_event_add_time(piece->loop, NULL, CLOCK_MONOTONIC, 0, 1000, on_standby_frame, piece);
    return true;
}

static void finish(struct piece *piece)
{
    control_destroy(piece->control);
    feed_tend(&piece->feed, NULL);
    grab_finish(&piece->grab);
    stage_finish(&piece->stage);
    keys_destroy(piece->keys);
    pins_destroy(piece->pins);
    slides_destroy(piece->slides);
    sources_finish();
    player_destroy(piece->player);
    config_destroy(piece->config);
    retune_destroy(piece->retune);
    sd_event_unref(piece->loop);
}

/* Compiling shaders can keep the loop away for longer than the watchdog allows, but it is progress.
 */
static void on_pass(const char *, void *user)
{
    struct piece *piece = user;
    if (clock_now_ns() - piece->alive_ns < 2 * NS_PER_S)
        return;
    piece->alive_ns = clock_now_ns();
    sd_notify(false, "WATCHDOG=1");
}

static int serve(struct piece *piece, bool need_display)
{
    sd_notify(false, "READY=1");
    pass_observe(on_pass, piece);
    tick(piece);
    if (need_display && !stage_is_lit(&piece->stage))
        return EXIT_NO_DISPLAY;
    sd_device_monitor *monitor = watch_hotplug(piece);
    sd_event_set_watchdog(piece->loop, true);
    int status = sd_event_loop(piece->loop);
    sd_device_monitor_unref(monitor);
    return status < 0 ? EXIT_FAILURE : status;
}

int piece_run(const struct piece_params *params)
{
    struct piece piece = {
        .config_health.name = "config",
        .inputs_health.name = "inputs",
        .power_health = {"power", .logged_ok = true, .logged[0] = {"no under-voltage"}},
        .holder = -1,
        .open = true,
        .start_ns = clock_now_ns(),
        .counted_ns = clock_now_ns()};
    struct error error;
    int status = EXIT_FAILURE;
    if (start(&piece, params, &error))
        status = serve(&piece, params->need_display);
    else
        log_error("%s", error.text);
    finish(&piece);
    return status;
}
