#include <grp.h>
#include <math.h>
#include <poll.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/board.h"
#include "base/child.h"
#include "commands/commands.h"
#include "display/display.h"
#include "input/pins.h"
#include "render/studio.h"
#include "service/client.h"
#include "settings/file.h"
#include "source/source.h"

enum {
    CAMERA_PATIENCE_MS = 15000,
    LEAST_CMA_MB = 64,
    LEAST_FREE_MB = 48,
    HOT_C = 80,
    MAX_GROUPS = 128
};

static const char display_fix[] =
    "Switch the screen on and use the HDMI port nearest the power socket. Stop any desktop, with "
    "`sudo systemctl set-default multi-user.target` and a reboot.";
static const char renderer_fix[] = "Put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt, "
                                   "install libgl1-mesa-dri, and be in the group render.";
static const char camera_fix[] =
    "With the power off, reseat both ends of the ribbon. Check `source` under [camera], and stop "
    "any other program that uses it.";
static const char pins_fix[] = "Check the wiring, or give the trigger a free pin such as 17, 22, "
                               "23, 24 or 27. `gpioinfo` shows who holds each.";

static int faults;

static void verdict(const char *subject, bool ok, const char *detail, const char *fix)
{
    printf("%-6s %-9s %s\n", ok ? "ok" : "FAULT", subject, detail);
    if (!ok && fix)
        printf("%-6s %-9s %s\n", "", "fix:", fix);
    faults += !ok;
}

static struct config *check_ini(const struct invocation *invocation)
{
    struct error error;
    const char *path = config_file_find(invocation->config_path);
    char *text = path ? text_file_read(path, &error) : NULL;
    struct config *config =
        config_create(&(struct config_input){path, text, invocation->sets, invocation->set_count});
    if (path && !text)
        verdict("INI", false, error.text, "Save it as a UTF-8 text file that everyone may read.");
    else if (config->fault_count == 0)
        verdict("INI", true,
                path ? path : "there is none, so the defaults apply, and no pin is read", NULL);
    for (int i = 0; i < config->fault_count; i++)
        verdict("INI", false, config->faults[i],
                i + 1 < config->fault_count ? NULL : "Mend or remove those lines.");
    free(text);
    return config;
}

static void check_renderer(const char *name)
{
    verdict("renderer", !renderer_is_software(name), name, renderer_fix);
}

static void try_display(const struct config *config)
{
    const struct display_settings *settings = &config->settings.display;
    struct error error;
    struct display *display = strcmp(settings->output, "none")
                                  ? kms_display_create(settings, &error)
                                  : offscreen_display_create(&error);
    if (display)
        display->ops->check(display, settings, true);
    verdict("display", display && display->state == DISPLAY_LIT,
            display ? display->detail.text : error.text, display_fix);
    if (display)
        display->ops->destroy(display);
}

static void try_gpu(const struct config *config, bool name_it)
{
    struct studio studio;
    struct error error;
    if (!studio_init(&studio, config, false, &error))
        verdict("renderer", false, error.text, renderer_fix);
    else if (name_it)
        check_renderer(gl_renderer_name());
    for (int i = 0; studio.engine && i < engine_fault_count(studio.engine); i++)
        verdict("looks", false, engine_fault(studio.engine, i), "Mend that line of the shader.");
    studio_finish(&studio);
}

static void try_camera(const struct config *config)
{
    struct source *source =
        source_create(&(struct source_params){config->settings.camera, {1280, 720}, false, 2048});
    poll(&(struct pollfd){source_fd(source), POLLIN}, 1, CAMERA_PATIENCE_MS);
    struct source_status status = source_status(source);
    verdict("camera", status.state == SOURCE_RUNNING,
            status.state == SOURCE_STARTING ? "it does not start" : status.detail.text, camera_fix);
    source_destroy(source);
    sources_finish();
}

static void try_pins(const struct config *config)
{
    sd_event *loop = NULL;
    struct error detail;
    sd_event_new(&loop);
    struct player *player = player_create(config);
    struct pins *pins = pins_create(loop, player);
    pins_configure(pins, config);
    verdict("pins", pins_ok(pins, &detail), detail.text, pins_fix);
    pins_destroy(pins);
    player_destroy(player);
    sd_event_unref(loop);
}

static void relay(const cJSON *status, const char *part, const char *subject, const char *fix)
{
    const cJSON *health = cJSON_GetObjectItem(status, part);
    verdict(subject, json_is_true(health, "ok"), json_text(health, "detail"), fix);
}

/* A running piece holds the devices, so it is asked about them. */
static void check_devices(const struct config *config)
{
    struct error error;
    struct client *client = client_connect(&error);
    cJSON *status = client ? client_request(client, "status", NULL, &error) : NULL;
    const char *renderer = json_text(cJSON_GetObjectItem(status, "display"), "renderer");
    if (status) {
        verdict("piece", true, "it is running", NULL);
        relay(status, "display", "display", display_fix);
        relay(status, "camera", "camera", camera_fix);
        relay(status, "inputs", "pins", pins_fix);
        relay(status, "pictures", "pictures",
              "Put JPEG or PNG files there, outside /home, where everyone may read them.");
    } else {
        bool stopped = strstr(error.text, "not running");
        verdict("piece", stopped,
                stopped ? "it is not running, so the devices are tried directly" : error.text,
                client ? "Run `sudo systemctl restart moshbox`." : "Run `sudo moshbox doctor`.");
        try_display(config);
        try_camera(config);
        try_pins(config);
    }
    if (*renderer)
        check_renderer(renderer);
    try_gpu(config, !*renderer);
    cJSON_Delete(status);
    client_destroy(client);
}

/* Those of the service's user, once there is one. */
static void check_groups(void)
{
    static const char *const needed[] = {"video", "render", "gpio", "input"};
    const struct passwd *user = getpwnam("moshbox");
    user = user ? user : getpwuid(getuid());
    gid_t held[MAX_GROUPS];
    int count = MAX_GROUPS;
    char missing[64] = "", detail[256], fix[256];
    if (!user || getgrouplist(user->pw_name, user->pw_gid, held, &count) < 0)
        return;
    for (size_t i = 0; i < ARRAY_LEN(needed); i++) {
        const struct group *group = getgrnam(needed[i]);
        bool member = !group || user->pw_uid == 0;
        for (int j = 0; j < count && !member; j++)
            member = held[j] == group->gr_gid;
        if (!member)
            text_append(missing, sizeof missing, "%s%s", *missing ? "," : "", needed[i]);
    }
    text_format(detail, sizeof detail, "the user %s %s%s", user->pw_name,
                *missing ? "is not in " : "may use every device", missing);
    text_format(fix, sizeof fix, "Run `sudo usermod -aG %s %s`, and reboot.", missing,
                user->pw_name);
    verdict("groups", !*missing, detail, fix);
}

static void check_board(void)
{
    char detail[128];
    long available = board_memory_mb("MemAvailable"), cma = board_memory_mb("CmaTotal");
    text_format(detail, sizeof detail,
                cma > 0 ? "%ld MB available; %ld MB set aside for pictures (CMA)"
                        : "%ld MB available",
                available, cma);
    verdict("memory", available >= LEAST_FREE_MB && (cma <= 0 || cma >= LEAST_CMA_MB), detail,
            available < LEAST_FREE_MB
                ? "Stop other programs."
                : "Use dtoverlay=vc4-kms-v3d,cma-128 in /boot/firmware/config.txt.");
    bool low = board_under_voltage();
    verdict("power", !low, low ? "under-voltage" : "no under-voltage just now",
            "Use the official power supply, with a short cable.");
    float heat = board_temperature_c();
    text_format(detail, sizeof detail, "%.0f degrees Celsius", heat);
    if (!isnan(heat))
        verdict("heat", heat < HOT_C, detail, "Add a heatsink, or let air through the plinth.");
}

static void check_ffmpeg(void)
{
    struct child child;
    struct error error = {"it is installed"};
    bool found =
        child_start(&child, (const char *[]){"ffmpeg", "-version", NULL},
                    (struct child_files){CHILD_NOTHING, CHILD_PIPE, CHILD_NOTHING}, &error);
    if (found)
        child_stop(&child);
    verdict("ffmpeg", found, error.text,
            "Run `sudo apt install ffmpeg`; pictures, snapshots and videos need it.");
}

static int run(const struct invocation *invocation)
{
    struct config *config = check_ini(invocation);
    check_devices(config);
    check_groups();
    check_board();
    check_ffmpeg();
    config_destroy(config);
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}

const struct command doctor_command = {
    .name = "doctor",
    .arguments = "",
    .summary = "Check everything that the piece needs, and give the fix for each fault",
    .takes_settings = true,
    .run = run,
};
