#include "base/random.h"

#include "base/util.h"

/* SplitMix64. */
uint32_t random_next(struct random *random)
{
    uint64_t z = random->state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((z ^ z >> 31) >> 32);
}

float random_unit(struct random *random)
{
    return (float)(random_next(random) >> 8) / (1 << 24);
}

void random_order(struct random *random, int *order, int count, int avoid)
{
    for (int i = 0; i < count; i++) {
        uint32_t other = random_next(random) % (uint32_t)(i + 1);
        order[i] = i;
        SWAP(order[i], order[other]);
    }
    if (count > 1 && order[0] == avoid)
        SWAP(order[0], order[count - 1]);
}
