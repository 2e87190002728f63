#include "base/clock.h"
#include "service/governor.h"
#include "support/testing.h"

static struct governor governor;
static int64_t now_ns;

static int reset(void **)
{
    governor = (struct governor){};
    governor_set_ceiling(&governor, 1080, now_ns = NS_PER_S);
    return 0;
}

/* Runs a board that keeps up as far as `able_lines`. Returns how often the size changed. */
static int run(int seconds, int able_lines, bool playing)
{
    int changes = 0;
    for (int frame = 0; frame < seconds * 30; frame++)
        changes += governor_count(&governor, governor_lines(&governor) > able_lines && frame % 2,
                                  playing, now_ns += NS_PER_S / 30);
    return changes;
}

static void it_settles_on_the_largest_size_that_keeps_up(void **)
{
    assert_int_equal(run(30, 720, false), 2);
    assert_int_equal(governor_lines(&governor), 720);
}

static void it_waits_for_the_gesture_to_end(void **)
{
    assert_int_equal(run(30, 900, true), 0);
    assert_int_equal(run(1, 1080, false), 1);
    assert_int_equal(governor_lines(&governor), 900);
}

static void it_climbs_back_once_the_board_has_cooled(void **)
{
    run(60, 540, false);
    run(600, 1080, false);
    assert_int_equal(governor_lines(&governor), 1080);
}

static void it_does_not_hunt(void **)
{
    run(3600, 720, false);
    assert_in_range(run(10 * 3600, 720, false), 0, 4);
}

static void one_long_hold_up_changes_nothing(void **)
{
    run(10, 1080, false);
    governor_count(&governor, 90, false, now_ns += 3 * NS_PER_S);
    run(10, 1080, false);
    assert_int_equal(governor_lines(&governor), 1080);
}

static void it_starts_at_the_screens_own_size(void **)
{
    governor_set_ceiling(&governor, 768, now_ns);
    assert_int_equal(governor_lines(&governor), 768);
    assert_true(governor_step_down(&governor, now_ns));
    assert_int_equal(governor_lines(&governor), 720);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(it_settles_on_the_largest_size_that_keeps_up, reset),
        cmocka_unit_test_setup(it_waits_for_the_gesture_to_end, reset),
        cmocka_unit_test_setup(it_climbs_back_once_the_board_has_cooled, reset),
        cmocka_unit_test_setup(it_does_not_hunt, reset),
        cmocka_unit_test_setup(one_long_hold_up_changes_nothing, reset),
        cmocka_unit_test_setup(it_starts_at_the_screens_own_size, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
