/* Finds what a misspelt word was meant to be. */
#pragma once

/* Set `typed`, leave the rest zero, and offer each candidate. */
struct suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is close; borrowed from the offer */
    int distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);
