/* Times are int64_t nanoseconds on CLOCK_MONOTONIC, or since a file's first frame. */
#pragma once

#include <stdint.h>
#include <time.h>

#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)

static inline int64_t ms_to_ns(double ms)
{
    return (int64_t)(ms * NS_PER_MS + 0.5);
}

static inline int64_t seconds_to_ns(double seconds)
{
    return ms_to_ns(seconds * 1000);
}

static inline double ns_to_seconds(int64_t ns)
{
    return (double)ns / NS_PER_S;
}

/* How far through a repeating cycle a time is, from 0 to 1: as exact on day 90 as on day 1. */
static inline float cycle_phase(int64_t time_ns, int cycle_s)
{
    return (float)(ns_to_seconds(time_ns % (cycle_s * NS_PER_S)) / cycle_s);
}

static inline int64_t clock_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_S + now.tv_nsec;
}
