/* How one part of the piece is doing. A fault is logged once, and once more when it clears. */
#pragma once

#include "base/error.h"

/* Set `name`, and leave the rest zero. */
struct health {
    const char *name;
    bool ok;
    struct error detail;
    bool logged_ok;
    struct error logged[2]; /* the last two lines, as a fault often alternates between two */
    int64_t credit_ns;      /* logging spends it, so a part that flaps cannot fill the card */
};

void health_report(struct health *health, bool ok, const char *detail);
