/* Turns a noisy level into a steady one, from the times of its edges alone, so that the answer
 * does not depend on when, or how often, anyone looks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define NEVER INT64_MAX

/* All zero is inactive. */
struct debounce {
    int64_t rise_ns, fall_ns; /* how long each raw level must last to count */
    bool raw, level;
    int64_t edge_ns;
};

/* Settle up to `time_ns` first, or a level that lasted until this edge is missed. */
void debounce_set(struct debounce *debounce, bool raw, int64_t time_ns);

/* When the level will change if no other edge comes, or NEVER. */
int64_t debounce_due_ns(const struct debounce *debounce);

void debounce_settle(struct debounce *debounce, int64_t time_ns);
