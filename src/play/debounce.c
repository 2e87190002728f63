#include "play/debounce.h"

void debounce_set(struct debounce *debounce, bool raw, int64_t time_ns)
{
    if (raw != debounce->raw)
        debounce->edge_ns = time_ns;
    debounce->raw = raw;
}

int64_t debounce_due_ns(const struct debounce *debounce)
{
    if (debounce->raw == debounce->level)
        return NEVER;
    return debounce->edge_ns + (debounce->raw ? debounce->rise_ns : debounce->fall_ns);
}

void debounce_settle(struct debounce *debounce, int64_t time_ns)
{
    if (debounce_due_ns(debounce) <= time_ns)
        debounce->level = debounce->raw;
}
