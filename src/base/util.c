#include "base/util.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"

void *checked(void *allocation)
{
    if (!allocation) {
        log_error("out of memory");
        exit(EXIT_FAILURE);
    }
    return allocation;
}

void text_vformat(char *buffer, size_t capacity, const char *format, va_list arguments)
{
    if (vsnprintf(buffer, capacity, format, arguments) < (int)capacity)
        return;
    /* The last UTF-8 character may have lost its end, so it goes. */
    size_t end = capacity - 1;
    while (end > 0 && (buffer[end - 1] & 0xc0) == 0x80)
        end--;
    buffer[end > 0 && buffer[end - 1] & 0x80 ? end - 1 : end] = '\0';
}

void text_format(char *buffer, size_t capacity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(buffer, capacity, format, arguments);
    va_end(arguments);
}

void text_append(char *buffer, size_t capacity, const char *format, ...)
{
    size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(buffer + used, capacity - used, format, arguments);
    va_end(arguments);
}
