#include <string.h>

#include "base/clock.h"
#include "base/random.h"
#include "play/player.h"
#include "support/configs.h"
#include "support/testing.h"

enum { BUTTON, SENSOR };

#define BUTTON_INI "[trigger button]\ngpio = 17\n"
#define SENSOR_INI "[trigger sensor]\ngpio = 27\nactive = high\ngesture = melt\n"

static struct config *config;
static struct player *player;

static void begin(const char *ini)
{
    config = config_of(ini);
    player = player_create(config);
    player_advance(player, 0);
}

static int end(void **)
{
    player_destroy(player);
    config_destroy(config);
    return 0;
}

static void edge(int trigger, bool active, double ms)
{
    player_set_input(player, trigger, INPUT_GPIO, active, ms_to_ns(ms));
}

static void tap(int trigger, double ms)
{
    edge(trigger, true, ms);
    edge(trigger, false, ms + 50);
}

static const char *playing_at(double ms)
{
    player_advance(player, ms_to_ns(ms));
    return player_held(player) ? player_held(player)->name : "";
}

static void spikes_and_a_lone_release_play_nothing(void **)
{
    begin(BUTTON_INI);
    edge(BUTTON, false, 5);
    for (int ms = 10; ms < 5000; ms += 7) {
        edge(BUTTON, true, ms);
        edge(BUTTON, false, ms + 1);
    }
    assert_null(player_advance(player, ms_to_ns(6000)).gesture);
    assert_int_equal(player_played(player), 0);
}

static void however_a_switch_bounces_each_press_plays_once(void **)
{
    struct random random = {1};
    double ms = 0;
    begin(BUTTON_INI);
    for (int change = 0; change < 400; change++) {
        bool down = change % 2 == 0;
        for (uint32_t bounce = 0, bounces = 2 * (random_next(&random) % 11); bounce <= bounces;
             bounce++)
            edge(BUTTON, down == (bounce % 2 == 0), ms += 3 * random_unit(&random));
        assert_string_equal(playing_at(ms += 300 + 500 * random_unit(&random)), down ? "mosh" : "");
    }
    assert_int_equal(player_played(player), 200);
}

static void a_press_between_two_frames_is_still_cued(void **)
{
    begin(BUTTON_INI "min_hold_ms = 0\n");
    tap(BUTTON, 10);
    assert_non_null(player_advance(player, ms_to_ns(200)).gesture);
    assert_null(player_advance(player, ms_to_ns(400)).gesture);
}

static void holds_have_a_shortest_and_a_longest(void **)
{
    begin(BUTTON_INI "min_hold_ms = 1000\nmax_hold_s = 5\n");
    tap(BUTTON, 0);
    assert_string_equal(playing_at(1000), "mosh");
    assert_string_equal(playing_at(1020), "");
    edge(BUTTON, true, 2000);
    assert_string_equal(playing_at(7000), "mosh");
    assert_false(player_trigger_state(player, BUTTON).stuck);
    assert_string_equal(playing_at(7020), "");
    assert_string_equal(playing_at(1e6), "");
    assert_true(player_trigger_state(player, BUTTON).stuck);
}

static void one_shot_and_toggle(void **)
{
    begin(BUTTON_INI "mode = one-shot\nduration_s = 2\n[trigger other]\ngpio = 22\nmode = "
                     "toggle\ngesture = sink\n");
    tap(0, 0);
    assert_string_equal(playing_at(2000), "mosh");
    assert_string_equal(playing_at(2020), "");
    tap(1, 3000);
    assert_string_equal(playing_at(30000), "sink");
    tap(1, 31000);
    assert_string_equal(playing_at(31100), "");
}

static void a_chattering_sensor_waits_out_its_warm_up_and_its_cooldown(void **)
{
    begin(BUTTON_INI SENSOR_INI "warmup_s = 60\ncooldown_ms = 9000\n");
    for (int second = 0; second < 160; second++) {
        tap(SENSOR, second * 1000);
        if (second == 59)
            assert_int_equal(player_played(player), 0);
    }
    assert_int_equal(player_played(player), 10);
}

static void a_button_interrupts_a_sensor_but_not_the_reverse(void **)
{
    begin(BUTTON_INI SENSOR_INI);
    edge(SENSOR, true, 0);
    assert_string_equal(playing_at(100), "melt");
    edge(BUTTON, true, 200);
    assert_string_equal(playing_at(300), "mosh");
    edge(SENSOR, false, 400);
    edge(SENSOR, true, 1000);
    assert_string_equal(playing_at(1500), "mosh");
    edge(BUTTON, false, 2000);
    assert_string_equal(playing_at(2100), "melt");
}

static void a_timer_plays_only_when_nobody_has(void **)
{
    begin(BUTTON_INI "[trigger idle]\nidle_s = 10\nduration_s = 2\ngesture = zoom\n");
    tap(BUTTON, 9000);
    assert_string_equal(playing_at(19000), "");
    assert_string_equal(playing_at(19500), "zoom");
    assert_string_equal(playing_at(21500), "");
    assert_string_equal(playing_at(31500), "zoom");
}

static void a_shuffle_deals_every_gesture_and_never_one_twice_running(void **)
{
    const char *last = "";
    unsigned dealt = 0;
    begin(BUTTON_INI "gesture = mosh, melt, bloom, glide\norder = shuffle\n");
    for (int press = 0; press < 200; press++) {
        tap(BUTTON, press * 1000);
        assert_string_not_equal(playing_at(press * 1000 + 100), last);
        last = player_held(player)->name;
        dealt = (press % 4 ? dealt : 0) | 1U << (player_held(player) - config->gestures);
        assert_int_equal(__builtin_popcount(dealt), press % 4 + 1);
    }
}

static void a_trigger_steps_through_looks(void **)
{
    begin(BUTTON_INI "looks = relief, none\n");
    tap(BUTTON, 0);
    struct cue cue = player_advance(player, ms_to_ns(100));
    assert_null(cue.gesture);
    assert_string_equal(cue.look->name, "relief");
    tap(BUTTON, 1000);
    assert_null(player_advance(player, ms_to_ns(1100)).look);
}

static void what_plays_goes_on_through_a_reload(void **)
{
    begin(BUTTON_INI SENSOR_INI);
    edge(SENSOR, true, 0);
    uint64_t serial = player_advance(player, ms_to_ns(100)).serial;
    struct config *next = config_of(SENSOR_INI);
    player_configure(player, next);
    config_destroy(config);
    config = next;
    assert_int_equal(player_advance(player, ms_to_ns(200)).serial, serial);
    assert_string_equal(playing_at(300), "melt");
    edge(0, false, 400);
    assert_string_equal(playing_at(500), "");
}

#define PLAYER_TEST(name) cmocka_unit_test_teardown(name, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(spikes_and_a_lone_release_play_nothing),
        PLAYER_TEST(however_a_switch_bounces_each_press_plays_once),
        PLAYER_TEST(a_press_between_two_frames_is_still_cued),
        PLAYER_TEST(holds_have_a_shortest_and_a_longest),
        PLAYER_TEST(one_shot_and_toggle),
        PLAYER_TEST(a_chattering_sensor_waits_out_its_warm_up_and_its_cooldown),
        PLAYER_TEST(a_button_interrupts_a_sensor_but_not_the_reverse),
        PLAYER_TEST(a_timer_plays_only_when_nobody_has),
        PLAYER_TEST(a_shuffle_deals_every_gesture_and_never_one_twice_running),
        PLAYER_TEST(a_trigger_steps_through_looks),
        PLAYER_TEST(what_plays_goes_on_through_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
