#include "settings/suggest.h"

#include <string.h>

#include "base/util.h"

enum { LONGEST = 48 };

/* Insertions, deletions, changes and swaps of neighbours. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST + 1][LONGEST + 1];
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            cost[i][j] = MAX(i, j);
            if (i == 0 || j == 0)
                continue;
            int changed = cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            cost[i][j] = MIN(changed, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[a_length][b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    int typed = (int)strnlen(suggestion->typed, LONGEST), length = (int)strnlen(candidate, LONGEST);
    int tolerance = CLAMP((typed + 1) / 3, 1, 3);
    /* A key with its unit left off is close, however long the unit. */
    bool stem = !strncmp(candidate, suggestion->typed, typed) && candidate[typed] == '_';
    if (!stem && MAX(typed - length, length - typed) > tolerance)
        return;
    int distance = stem ? 1 : edit_distance(suggestion->typed, typed, candidate, length);
    if (distance <= tolerance && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
