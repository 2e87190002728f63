/* Small things that every part needs. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h> /* MIN, MAX */

#define ARRAY_LEN(array) (sizeof(array) / sizeof((array)[0]))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        typeof(a) swapped = (a);                                                                   \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

/* Passes a fresh allocation through, and ends the program if it is NULL. For small objects:
 * whoever allocates a picture reports the failure instead. */
void *checked(void *allocation) __attribute__((returns_nonnull));

/* printf into a fixed buffer, cutting the text short where it must. */
void text_format(char *buffer, size_t capacity, const char *format, ...) PRINTF_LIKE(3);
void text_append(char *buffer, size_t capacity, const char *format, ...) PRINTF_LIKE(3);
void text_vformat(char *buffer, size_t capacity, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
