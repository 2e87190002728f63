#include "service/governor.h"

#include "base/clock.h"
#include "base/util.h"

static const int ladder[] = {1080, 900, 720, 540, 432, 360, 270};

static const int64_t window_ns = 3 * NS_PER_S, grace_ns = NS_PER_S;
static const int64_t first_patience_ns = 120 * NS_PER_S, most_patience_ns = NS_PER_S * 8 * 3600;
static const int64_t probation_ns = 3600 * NS_PER_S;
static const int tolerated_per_cent = 12;

int governor_lines(const struct governor *governor)
{
    return MIN(ladder[governor->rung], governor->most_lines);
}

static int top_rung(const struct governor *governor)
{
    int rung = 0;
    while (rung + 1 < (int)ARRAY_LEN(ladder) && ladder[rung + 1] >= governor->most_lines)
        rung++;
    return rung;
}

static void move_to(struct governor *governor, int rung, int64_t time_ns)
{
    governor->rung = rung;
    governor->wish = governor->shown = governor->late = 0;
    governor->settled_ns = time_ns;
    governor->window_ns = time_ns + grace_ns; /* new textures make a frame or two late */
}

void governor_set_ceiling(struct governor *governor, int most_lines, int64_t time_ns)
{
    if (most_lines == governor->most_lines)
        return;
    *governor = (struct governor){most_lines, .patience_ns = first_patience_ns};
    move_to(governor, top_rung(governor), time_ns);
}

/* Each larger size that fails makes the next try wait four times as long, so it cannot hunt. */
bool governor_step_down(struct governor *governor, int64_t time_ns)
{
    if (governor->rung + 1 == (int)ARRAY_LEN(ladder))
        return false;
    bool tried_lately = governor->raised_ns && time_ns - governor->raised_ns < probation_ns;
    if (tried_lately)
        governor->patience_ns = MIN(4 * governor->patience_ns, most_patience_ns);
    governor->raised_ns = 0;
    move_to(governor, governor->rung + 1, time_ns);
    return true;
}

static void close_window(struct governor *governor, int64_t time_ns)
{
    /* One hold-up, however long, is not the size's fault; so frames that follow a gap are counted,
     * not the frames in it. */
    bool struggling =
        governor->late >= 3 && governor->late * 100 > governor->shown * tolerated_per_cent;
    if (struggling) {
        governor->wish = 1;
        governor->settled_ns = time_ns;
    } else if (!governor->wish && governor->rung > top_rung(governor) &&
               time_ns - governor->settled_ns >= governor->patience_ns) {
        governor->wish = -1;
    }
    governor->window_ns = time_ns;
    governor->shown = governor->late = 0;
}

bool governor_count(struct governor *governor, int missed, bool playing, int64_t time_ns)
{
    if (time_ns < governor->window_ns)
        return false;
    governor->shown++;
    governor->late += missed > 0;
    if (time_ns - governor->window_ns >= window_ns && governor->shown >= 3)
        close_window(governor, time_ns);
    if (playing || !governor->wish)
        return false;
    if (governor->wish > 0)
        return governor_step_down(governor, time_ns);
    governor->raised_ns = time_ns;
    move_to(governor, governor->rung - 1, time_ns);
    return true;
}
