/* Seeded random numbers that are the same on every machine. */
#pragma once

#include <stdint.h>

struct random {
    uint64_t state; /* any value is a seed */
};

uint32_t random_next(struct random *random);

/* From 0 up to, but not including, 1. */
float random_unit(struct random *random);

/* Fills `order` with 0 to count - 1, shuffled, and not starting with `avoid` if it can help it. */
void random_order(struct random *random, int *order, int count, int avoid);
