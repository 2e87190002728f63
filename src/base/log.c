#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int threshold = LOG_WARNING;

void log_set_level(int level)
{
    threshold = level;
}

/* The variable alone proves nothing: a desktop's terminals inherit it. */
static bool stderr_is_journal(void)
{
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat status;
    if (!stream || fstat(STDERR_FILENO, &status) != 0)
        return false;
    char ours[48];
    text_format(ours, sizeof ours, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return strcmp(stream, ours) == 0;
}

void log_message(int level, const char *format, ...)
{
    if (level > threshold && !getenv("MOSHBOX_DEBUG"))
        return;

    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    /* Names from files and devices must not start a new line or steer the terminal. */
    for (char *c = text; *c; c++)
        if (*c < ' ' || *c == 0x7f)
            *c = ' ';

    if (stderr_is_journal())
        fprintf(stderr, "<%d>%s\n", level, text);
    else
        fprintf(stderr, "moshbox: %s\n", text);
}
