#include "play/flash_meter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/geometry.h"
#include "base/util.h"

enum {
    CELL_SIDE = 3,
    COLUMNS = FLASH_PROBE_WIDTH / CELL_SIDE,
    ROWS = FLASH_PROBE_HEIGHT / CELL_SIDE,
    /* Quarters of the screen: 5 by 5 half-size windows, then 7 tall bands and 7 wide ones. */
    WINDOWS = 25,
    QUARTERS = WINDOWS + 14,
    /* Three flashes are six swings. The meter sees each frame one late, so it acts on the fifth. */
    SWINGS_TO_ACT = 5,
    SWINGS_TO_STAY = 3,
};

enum rule { RULE_GENERAL, RULE_RED, RULE_COUNT };

static const struct {
    float swing;        /* a little under WCAG's 0.1 and 20/320, as the probe is a sample */
    float levels_per_s; /* at which the smallest such swing takes a fifth of a second */
} rules[] = {[RULE_GENERAL] = {0.09f, 56}, [RULE_RED] = {0.055f, 22}};

static const float flashing_area = 0.22f;
/* Long enough for the fast swings already shown to leave the second that holds the slow ones. */
static const int64_t freeze_ns = 850 * NS_PER_MS;

struct light {
    float r, g, b; /* linear */
};

/* Follows one value from turning point to turning point. */
struct tracker {
    float high, low;
    bool high_counts;
    int direction, swings;
    int64_t swing_ns[SWINGS_TO_ACT]; /* newest first */
};

struct flash_meter {
    float linear[256];
    struct state {
        bool started;
        struct tracker cells[RULE_COUNT][ROWS * COLUMNS], quarters[RULE_COUNT][QUARTERS];
        bool acted[RULE_COUNT];
        int64_t thaw_ns, release_ns[RULE_COUNT];
    } state;
};

struct flash_meter *flash_meter_create(void)
{
    struct flash_meter *meter = checked(calloc(1, sizeof *meter));
    for (int level = 0; level < 256; level++) {
        float v = (float)level / 255;
        meter->linear[level] = v <= 0.04045f ? v / 12.92f : powf((v + 0.055f) / 1.055f, 2.4f);
    }
    return meter;
}

void flash_meter_destroy(struct flash_meter *meter)
{
    free(meter);
}

void flash_meter_reset(struct flash_meter *meter)
{
    memset(&meter->state, 0, sizeof meter->state);
}

static void track(struct tracker *tracker, enum rule rule, struct light light, bool first,
                  int64_t time_ns)
{
    float value = rule == RULE_RED ? MAX(0, light.r - light.g - light.b)
                                   : 0.2126f * light.r + 0.7152f * light.g + 0.0722f * light.b;
    bool counts = rule == RULE_GENERAL || light.r >= 0.75f * (light.r + light.g + light.b);
    bool rose = tracker->direction <= 0 && value - tracker->low >= rules[rule].swing && counts;
    bool fell = tracker->direction >= 0 && tracker->high - value >= rules[rule].swing &&
                tracker->high_counts;
    if (!first && (rose || fell)) {
        tracker->direction = rose ? 1 : -1;
        tracker->swings = MIN(tracker->swings + 1, SWINGS_TO_ACT);
        memmove(tracker->swing_ns + 1, tracker->swing_ns,
                sizeof tracker->swing_ns - sizeof time_ns);
        tracker->swing_ns[0] = time_ns;
    }
    if (first || rose || fell || value < tracker->low)
        tracker->low = value;
    if (first || rose || fell || value > tracker->high) {
        tracker->high = value;
        tracker->high_counts = counts;
    }
}

static bool has_swung(const struct tracker *tracker, int swings, int64_t time_ns)
{
    return tracker->swings >= swings && time_ns - tracker->swing_ns[swings - 1] <= NS_PER_S;
}

static struct rect quarter_cells(int index)
{
    if (index < WINDOWS)
        return (struct rect){index % 5 * COLUMNS / 8, index / 5 * ROWS / 8, COLUMNS / 2, ROWS / 2};
    int band = (index - WINDOWS) / 2;
    return index % 2 ? (struct rect){band * COLUMNS / 8, 0, COLUMNS / 4, ROWS}
                     : (struct rect){0, (band * ROWS + 4) / 8, COLUMNS, ROWS / 4};
}

static struct light cell_light(const struct flash_meter *meter, const uint8_t *rgba, int cell)
{
    struct light sum = {};
    for (int i = 0; i < CELL_SIDE * CELL_SIDE; i++) {
        int x = cell % COLUMNS * CELL_SIDE + i % CELL_SIDE,
            y = cell / COLUMNS * CELL_SIDE + i / CELL_SIDE;
        const uint8_t *pixel = rgba + (ptrdiff_t)4 * (y * FLASH_PROBE_WIDTH + x);
        sum.r += meter->linear[pixel[0]];
        sum.g += meter->linear[pixel[1]];
        sum.b += meter->linear[pixel[2]];
    }
    const float share = 1.0f / (CELL_SIDE * CELL_SIDE);
    return (struct light){sum.r * share, sum.g * share, sum.b * share};
}

static struct light mean_light(const struct light *cells, struct rect area)
{
    struct light sum = {};
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            struct light cell = cells[y * COLUMNS + x];
            sum = (struct light){sum.r + cell.r, sum.g + cell.g, sum.b + cell.b};
        }
    float share = 1.0f / (float)(area.width * area.height);
    return (struct light){sum.r * share, sum.g * share, sum.b * share};
}

/* Either a quarter flashes as a whole, or cells that add up to about a quarter do. */
static bool is_flashing(const struct state *state, enum rule rule, int swings, int64_t time_ns)
{
    int cells = 0;
    for (int i = 0; i < QUARTERS; i++)
        if (has_swung(&state->quarters[rule][i], swings, time_ns))
            return true;
    for (int i = 0; i < ROWS * COLUMNS; i++)
        cells += has_swung(&state->cells[rule][i], swings, time_ns);
    return (float)cells >= flashing_area * ROWS * COLUMNS;
}

static bool is_limiting(const struct state *state, enum rule rule, int64_t time_ns)
{
    return state->acted[rule] && time_ns < state->release_ns[rule];
}

static void judge(struct state *state, enum rule rule, int64_t time_ns)
{
    /* The limited picture has slow swings of its own, so it stays wary for a second after. */
    bool wary = is_limiting(state, rule, time_ns - NS_PER_S);
    if (!is_flashing(state, rule, wary ? SWINGS_TO_STAY : SWINGS_TO_ACT, time_ns))
        return;
    if (!is_limiting(state, rule, time_ns))
        state->thaw_ns = time_ns + freeze_ns;
    state->acted[rule] = true;
    state->release_ns[rule] = time_ns + NS_PER_S;
}

void flash_meter_see(struct flash_meter *meter, const uint8_t *rgba, int64_t time_ns)
{
    struct state *state = &meter->state;
    struct light cells[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        cells[i] = cell_light(meter, rgba, i);
        for (enum rule rule = 0; rule < RULE_COUNT; rule++)
            track(&state->cells[rule][i], rule, cells[i], !state->started, time_ns);
    }
    for (int i = 0; i < QUARTERS; i++) {
        struct light light = mean_light(cells, quarter_cells(i));
        for (enum rule rule = 0; rule < RULE_COUNT; rule++)
            track(&state->quarters[rule][i], rule, light, !state->started, time_ns);
    }
    state->started = true;
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        judge(state, rule, time_ns);
}

bool flash_meter_limits(const struct flash_meter *meter, int64_t time_ns, float *levels_per_s)
{
    const struct state *state = &meter->state;
    bool red = is_limiting(state, RULE_RED, time_ns);
    *levels_per_s =
        time_ns < state->thaw_ns ? 0 : rules[red ? RULE_RED : RULE_GENERAL].levels_per_s;
    return red || is_limiting(state, RULE_GENERAL, time_ns);
}
