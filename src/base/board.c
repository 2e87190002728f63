#include "base/board.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timex.h>
#include <time.h>
#include <unistd.h>

enum { CLOCK_AGREEMENT_S = 300, YEAR_2025 = 1735689600 };

/* The first line of a file that starts with `prefix`, less the prefix. */
static bool read_line(const char *path, const char *prefix, char text[BOARD_NAME_CAPACITY])
{
    char line[BOARD_NAME_CAPACITY];
    bool found = false;
    FILE *file = fopen(path, "re");
    while (file && !found && fgets(line, sizeof line, file))
        found = strncmp(line, prefix, strlen(prefix)) == 0;
    if (file)
        fclose(file);
    if (found)
        text_format(text, BOARD_NAME_CAPACITY, "%.*s", (int)(strcspn(line, "\n") - strlen(prefix)),
                    line + strlen(prefix));
    return found;
}

static double read_number(const char *path, const char *prefix)
{
    char text[BOARD_NAME_CAPACITY];
    return read_line(path, prefix, text) ? strtod(text, NULL) : NAN;
}

void board_name(char name[BOARD_NAME_CAPACITY])
{
    if (!read_line("/proc/device-tree/model", "", name) &&
        !read_line("/proc/cpuinfo", "model name\t: ", name))
        text_format(name, BOARD_NAME_CAPACITY, "an unknown board");
}

float board_temperature_c(void)
{
    return (float)read_number("/sys/class/thermal/thermal_zone0/temp", "") / 1000;
}

/* Only the rpi_volt device has this alarm, and its number varies. */
bool board_under_voltage(void)
{
    glob_t alarms = {};
    bool low = false;
    glob("/sys/class/hwmon/hwmon*/in0_lcrit_alarm", 0, NULL, &alarms);
    for (size_t i = 0; i < alarms.gl_pathc; i++)
        low |= read_number(alarms.gl_pathv[i], "") > 0;
    globfree(&alarms);
    return low;
}

/* A Pi with neither starts from the time it last saved, which its own clock, if any, contradicts.
 */
bool board_clock_is_trusted(void)
{
    double now = (double)time(NULL);
    int state = adjtimex(&(struct timex){});
    return now > YEAR_2025 &&
           ((state >= 0 && state != TIME_ERROR) ||
            access("/run/systemd/timesync/synchronized", F_OK) == 0 ||
            fabs(read_number("/sys/class/rtc/rtc0/since_epoch", "") - now) < CLOCK_AGREEMENT_S);
}

long board_memory_mb(const char *key)
{
    char prefix[32];
    text_format(prefix, sizeof prefix, "%s:", key);
    double kb = read_number("/proc/meminfo", prefix);
    return isnan(kb) ? -1 : (long)(kb / 1024);
}
