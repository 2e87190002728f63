#include "base/error.h"

bool error_set(struct error *error, const char *format, ...)
{
    struct error next; /* the arguments may include the old text */
    va_list arguments;
    va_start(arguments, format);
    text_vformat(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    *error = next;
    return false;
}
