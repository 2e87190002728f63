#include <math.h>

#include "base/board.h"
#include "base/clock.h"
#include "service/piece.h"

static void add_text(cJSON *object, const char *key, const char *text)
{
    cJSON_AddItemToObject(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void add_tenths(cJSON *object, const char *key, double number)
{
    cJSON_AddNumberToObject(object, key, round(number * 10) / 10); /* NAN prints as null */
}

static cJSON *add_part(cJSON *status, const char *name, bool ok, const char *detail)
{
    cJSON *part = cJSON_AddObjectToObject(status, name);
    cJSON_AddBoolToObject(part, "ok", ok);
    add_text(part, "detail", detail);
    if (!ok)
        cJSON_ReplaceItemInObject(status, "ok", cJSON_CreateFalse());
    return part;
}

static cJSON *add_health(cJSON *status, const struct health *health)
{
    return add_part(status, health->name, health->ok, health->detail.text);
}

static void add_config(cJSON *status, const struct piece *piece)
{
    const struct engine *engine = piece->stage.engine;
    cJSON *config = add_health(status, &piece->config_health),
          *faults = cJSON_AddArrayToObject(config, "faults");
    add_text(config, "path", retune_path(piece->retune));
    for (int i = 0; i < piece->config->fault_count; i++)
        cJSON_AddItemToArray(faults, cJSON_CreateString(piece->config->faults[i]));
    for (int i = 0; engine && i < engine_fault_count(engine); i++)
        cJSON_AddItemToArray(faults, cJSON_CreateString(engine_fault(engine, i)));
    cJSON_AddNumberToObject(config, "unsaved", piece->override_count);
    cJSON_AddNumberToObject(config, "generation", (double)piece->generation);
}

static void add_triggers(cJSON *status, const struct piece *piece)
{
    cJSON *triggers = cJSON_AddArrayToObject(status, "triggers");
    for (int i = 0; i < piece->config->trigger_count; i++) {
        const struct trigger *spec = &piece->config->triggers[i];
        struct trigger_state state = player_trigger_state(piece->player, i);
        cJSON *trigger = cJSON_CreateObject();
        add_text(trigger, "name", spec->name);
        cJSON_AddBoolToObject(trigger, "active", state.active);
        cJSON_AddBoolToObject(trigger, "playing", state.playing);
        cJSON_AddBoolToObject(trigger, "stuck", state.stuck);
        cJSON_AddBoolToObject(trigger, "warming_up", state.warming_up);
        add_tenths(trigger, "presence", spec->settings.presence > 0 ? state.presence : NAN);
        cJSON_AddNumberToObject(trigger, "firings", (double)state.firings);
        cJSON_AddItemToArray(triggers, trigger);
    }
}

cJSON *piece_status(struct piece *piece)
{
    const struct stage *stage = &piece->stage;
    struct engine_status engine =
        stage->engine ? engine_status(stage->engine) : (struct engine_status){};
    const struct gesture *held = player_held(piece->player);
    const char *picture_fault = slides_fault(piece->slides, piece->config);
    cJSON *status = cJSON_CreateObject();
    cJSON_AddTrueToObject(status, "ok");
    cJSON_AddBoolToObject(status, "open", piece->open);
    add_text(status, "gesture",
             held                                 ? held->name
             : stage_is_lit(stage) && piece->open ? engine.gesture
                                                  : NULL);
    add_text(status, "look", engine.look);
    cJSON_AddNumberToObject(status, "gestures_played", (double)player_played(piece->player));
    cJSON_AddNumberToObject(status, "frames", (double)piece->frames);
    cJSON_AddNumberToObject(status, "late_frames", (double)piece->late_frames);
    add_tenths(status, "fps", piece->fps);
    cJSON_AddNumberToObject(status, "width", stage->size.width);
    cJSON_AddNumberToObject(status, "height", stage->size.height);
    cJSON_AddBoolToObject(status, "calming", engine.calming);
    add_tenths(status, "uptime_s", ns_to_seconds(clock_now_ns() - piece->start_ns));
    add_tenths(status, "temperature_c", board_temperature_c());

    cJSON_AddBoolToObject(add_health(status, &piece->feed.health), "imported", engine.imported);
    add_text(add_health(status, &stage->health), "renderer",
             stage->display ? gl_renderer_name() : NULL);
    add_config(status, piece);
    add_health(status, &piece->inputs_health);
    add_health(status, &piece->power_health);
    add_part(status, "pictures", !picture_fault, picture_fault ? picture_fault : "none is missing");
    add_triggers(status, piece);
    return status;
}
