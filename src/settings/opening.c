#include "settings/opening.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"

enum { DAY_MINUTES = 24 * 60 };

/* Takes 9, 9:30 or 09.30, with the blanks around it. */
static bool take_time(const char **text, int *minutes)
{
    char *end;
    *text += strspn(*text, " \t");
    if (!isdigit(**text))
        return false;
    long hour = strtol(*text, &end, 10), minute = 0;
    if ((*end == ':' || *end == '.') && isdigit(end[1]) && isdigit(end[2])) {
        minute = (end[1] - '0') * 10 + end[2] - '0';
        end += 3;
    }
    *text = end + strspn(end, " \t");
    if (hour > 24 || minute > 59)
        return false;
    *minutes = (int)(hour * 60 + minute);
    return *minutes <= DAY_MINUTES;
}

static bool take_dash(const char **text)
{
    size_t length = strncmp(*text, "–", strlen("–")) == 0 ? strlen("–") : **text == '-';
    *text += length;
    return length > 0;
}

bool opening_parse(const char *text, struct opening *opening)
{
    opening->as_daily = strcasecmp(text, "daily") == 0;
    if (opening->as_daily || strcasecmp(text, "closed") == 0)
        return true;
    if (strcasecmp(text, "always") == 0)
        text = "0-24";
    do {
        if (opening->count == HOURS_MAX_SPANS ||
            !take_time(&text, &opening->spans[opening->count].open) || !take_dash(&text) ||
            !take_time(&text, &opening->spans[opening->count].close))
            return false;
        opening->count++;
        text += *text == ',';
    } while (*text);
    return true;
}

void opening_format(const struct opening *opening, char text[TEXT_CAPACITY])
{
    text_format(text, TEXT_CAPACITY, "%s", opening->as_daily ? "daily" : "closed");
    for (int i = 0; i < opening->count; i++) {
        int open = opening->spans[i].open, close = opening->spans[i].close;
        if (i == 0)
            *text = '\0';
        text_append(text, TEXT_CAPACITY, "%s%02d:%02d-%02d:%02d", i ? ", " : "", open / 60,
                    open % 60, close / 60, close % 60);
    }
    if (strcmp(text, "00:00-24:00") == 0)
        text_format(text, TEXT_CAPACITY, "always");
}

/* `minute` counts from that day's midnight, and may run into the next day. */
static bool day_covers(const struct hours_settings *hours, int weekday, int minute)
{
    const struct opening *day =
        hours->weekday[weekday].as_daily ? &hours->daily : &hours->weekday[weekday];
    for (int i = 0; i < day->count; i++) {
        int open = day->spans[i].open, close = day->spans[i].close;
        if (minute >= open && minute < (close > open ? close : close + DAY_MINUTES))
            return true;
    }
    return false;
}

bool hours_are_open(const struct hours_settings *hours, const struct tm *local)
{
    int minute = local->tm_hour * 60 + local->tm_min;
    return day_covers(hours, local->tm_wday, minute) ||
           day_covers(hours, (local->tm_wday + 6) % 7, minute + DAY_MINUTES);
}
