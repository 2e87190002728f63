#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "service/client.h"

static void print_summary(const cJSON *status)
{
    long minutes = (long)json_number(status, "uptime_s") / 60;
    printf("%s Running for %ld days, %ld hours and %ld minutes%s.\n",
           json_is_true(status, "ok") ? "All is well." : "Something is wrong.", minutes / 1440,
           minutes / 60 % 24, minutes % 60,
           json_is_true(status, "open") ? "" : "; closed at present");
    printf("picture:  %.0fx%.0f at %.1f frames a second; %.0f late in %.0f%s\n",
           json_number(status, "width"), json_number(status, "height"), json_number(status, "fps"),
           json_number(status, "late_frames"), json_number(status, "frames"),
           json_is_true(status, "calming") ? "; the flash limit is acting" : "");
    printf("gestures: %.0f played; now %s\n", json_number(status, "gestures_played"),
           *json_text(status, "gesture") ? json_text(status, "gesture") : "none");
}

static void print_part(const cJSON *part)
{
    const cJSON *fault;
    bool ok = json_is_true(part, "ok");
    if (ok && strcmp(part->string, "pictures") == 0)
        return;
    printf("%s:%*s%s%s\n", part->string, (int)(9 - strlen(part->string)), "",
           ok ? "" : "FAULT: ", json_text(part, "detail"));
    cJSON_ArrayForEach(fault, cJSON_GetObjectItem(part, "faults"))
    {
        if (strcmp(fault->valuestring, json_text(part, "detail")) != 0)
            printf("          FAULT: %s\n", fault->valuestring);
    }
}

static void print_trigger(const cJSON *trigger)
{
    printf("trigger:  %s is %s%s", json_text(trigger, "name"),
           json_is_true(trigger, "stuck")    ? "stuck on"
           : json_is_true(trigger, "active") ? "on"
                                             : "off",
           json_is_true(trigger, "warming_up") ? " and warming up" : "");
    if (!isnan(json_number(trigger, "presence")))
        printf(", sees %.1f%% moving", json_number(trigger, "presence"));
    printf("; times fired: %.0f\n", json_number(trigger, "firings"));
}

static void print_status(const cJSON *status)
{
    const cJSON *item;
    print_summary(status);
    cJSON_ArrayForEach(item, status)
    {
        if (cJSON_IsObject(item))
            print_part(item);
    }
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(status, "triggers"))
    {
        print_trigger(item);
    }
    if (!isnan(json_number(status, "temperature_c")))
        printf("heat:     %.0f degrees Celsius\n", json_number(status, "temperature_c"));
}

static int run(const struct invocation *invocation)
{
    struct error error;
    struct client *client = client_connect(&error);
    cJSON *status = client ? client_request(client, "status", NULL, &error) : NULL;
    client_destroy(client);
    if (!status)
        return command_failed(&error);
    if (invocation_option(invocation, 'j')) {
        char *text = checked(cJSON_PrintUnformatted(status));
        puts(text);
        free(text);
    } else {
        print_status(status);
    }
    bool ok = json_is_true(status, "ok");
    cJSON_Delete(status);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command status_command = {
    .name = "status",
    .arguments = "[--json]",
    .summary = "Say how the running piece is doing",
    .help = "  --json                   the same and more, for programs\n\n"
            "The exit status is 0 only if the piece is running and all is well.\n",
    .options = (const struct option[]){{"json", no_argument, NULL, 'j'}, {}},
    .run = run,
};
