#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "settings/edit.h"
#include "settings/opening.h"
#include "support/configs.h"
#include "support/testing.h"

static const char *value_of(const struct config *config, const char *name)
{
    static char text[TEXT_CAPACITY];
    struct address address = address_of_name(name);
    struct slot slot = config_slot(config, &address);
    assert_non_null(slot.option);
    option_format(slot.option, slot.values, text);
    return text;
}

static void every_default_is_allowed_and_reads_back(void **)
{
    for (const struct option_spec *option = options; option->key; option++) {
        struct settings values;
        struct error error;
        char text[TEXT_CAPACITY];
        if (!option_parse(option, option->fallback, &values, &error))
            fail_msg("%s: %s", option->key, error.text);
        option_format(option, &values, text);
        assert_string_equal(text, option->fallback);
    }
}

static void values_are_read_as_people_type_them(void **)
{
    static const struct {
        const char *section, *key, *typed, *meant; /* NULL if it is refused */
    } cases[] = {
        {"motion", "gain", "+.5", "0.5"},
        {"motion", "gain", "-0", "0"},
        {"motion", "gain", "1,5"},
        {"motion", "gain", "nan"},
        {"motion", "gain", "1e99"},
        {"motion", "gain", "0x2"},
        {"motion", "gain", ""},
        {"motion", "gain", "8.01"},
        {"mosh", "recover_ms", "370 ms", "370"},
        {"mosh", "recover_ms", "1 s"},
        {"mosh", "keyframe_ms", "Off", "none"},
        {"mosh", "seed", "2.5"},
        {"mosh", "soften", "YES", "on"},
        {"mosh", "soften", "0", "off"},
        {"mosh", "soften", "maybe"},
        {"picture", "mirror", "true", "on"},
        {"mosh", "precision", "1", "1"},
        {"display", "rotate", "45"},
        {"picture", "size", "640 X 360", "640x360"},
        {"picture", "size", "0x0"},
        {"picture", "size", "99999x9"},
        {"display", "mode", "1920×1080@50", "1920x1080@50"},
        {"camera", "crop", "25%, 0%, 50%, 100%", "25 0 50 100"},
        {"camera", "crop", "60 0 50 100"},
        {"trigger", "gpio", "GPIO17", "17"},
        {"trigger", "gpio", "-1"},
        {"trigger", "key", "KEY_Space", "space"},
        {"trigger", "key", "btn_trigger", "btn_trigger"},
        {"trigger", "key", "anykey"},
        {"hours", "daily", "9–12.30, 22:00 - 2", "09:00-12:30, 22:00-02:00"},
        {"hours", "daily", "10-25"},
        {"hours", "daily", "daily"},
        {"hours", "daily", "10am-6pm"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        const struct option_spec *option = option_find(cases[i].section, cases[i].key);
        struct settings values;
        struct error error;
        char text[TEXT_CAPACITY];
        if (option_parse(option, cases[i].typed, &values, &error) != (cases[i].meant != NULL))
            fail_msg("%s = %s", cases[i].key, cases[i].typed);
        if (!cases[i].meant)
            continue;
        option_format(option, &values, text);
        assert_string_equal(text, cases[i].meant);
    }
}

static void a_bad_line_keeps_its_earlier_value_and_good_lines_apply(void **)
{
    static const char *const bad[] = {"[mosh]\nblock_size = 2,5", "[mosh]\nblok_size = 40",
                                      "[mosh]\nblock_size 40",    "[msoh]\nblock_size = 40",
                                      "[mosh\nblock_size = 40",   "[mosh]\nblock_size = \"40"};
    struct config *earlier = config_of("[mosh]\nblock_size = 24\n");
    for (size_t i = 0; i < ARRAY_LEN(bad); i++) {
        char text[128];
        text_format(text, sizeof text, "%s\n[motion]\ngain = 3\n", bad[i]);
        struct config *config =
            config_create(&(struct config_input){"x.ini", text, .earlier = earlier});
        assert_int_equal(config->fault_count, 1);
        assert_string_equal(value_of(config, "mosh.block_size"), "24");
        assert_string_equal(value_of(config, "motion.gain"), "3");
        config_destroy(config);
    }
    config_destroy(earlier);
}

static void gestures_inherit_in_any_order(void **)
{
    struct config *config = config_of(
        "[gesture c]\nbase = b\nradial = 1\n[gesture b]\nbase = melt\nradial = 2\nshear = 3\n"
        "[gesture melt]\npast_s = 9\n[mosh]\nblock_size = 40\nresidual_gain = 0.1\n");
    assert_string_equal(value_of(config, "gesture.c.radial"), "1");
    assert_string_equal(value_of(config, "gesture.c.shear"), "3");
    assert_string_equal(value_of(config, "gesture.c.past_s"), "9");
    assert_string_equal(value_of(config, "gesture.c.mosh.residual_gain"), "1");
    assert_string_equal(value_of(config, "gesture.c.mosh.block_size"), "40");
    config_destroy(config);
}

static void hours_run_past_midnight_and_differ_by_day(void **)
{
    static const struct {
        int day, hour, minute;
        bool open;
    } moments[] = {{2, 9, 59}, {2, 10, 0, true}, {2, 17, 59, true}, {2, 18, 0},
                   {1, 12, 0}, {6, 23, 0, true}, {0, 1, 59, true},  {0, 2, 0}};
    struct config *config = config_of("[hours]\ndaily = 10-18\nmonday = closed\nsaturday = 20-2\n");
    for (size_t i = 0; i < ARRAY_LEN(moments); i++) {
        struct tm local = {
            .tm_wday = moments[i].day, .tm_hour = moments[i].hour, .tm_min = moments[i].minute};
        assert_int_equal(hours_are_open(&config->settings.hours, &local), moments[i].open);
    }
    config_destroy(config);
}

static void an_edit_changes_nothing_else(void **)
{
    static const char *const cases[][2] = {
        {"[Mosh]\r\n  Seed : \"1\"  ; why\r\n", "[Mosh]\r\n  Seed : 7  ; why\r\n"},
        {"[mosh]\nseed=1\nseed=2", "[mosh]\nseed=1\nseed=7"},
        {"[mosh]\r\n;seed = 1\r\n[lost]\r\n", "[mosh]\r\nseed = 7\r\n;seed = 1\r\n[lost]\r\n"},
        {"[lost]\nlayers = 1", "[lost]\nlayers = 1\n\n[mosh]\nseed = 7\n"},
        {"", "[mosh]\nseed = 7\n"},
    };
    struct address address = address_of_name("mosh.seed");
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        char *text = ini_set(cases[i][0], &address, "7");
        assert_string_equal(text, cases[i][1]);
        free(text);
    }
}

static void any_text_that_is_written_reads_back(void **)
{
    static const char letters[] = "ab1 ;#=\"'[]:%\t";
    struct random random = {1};
    struct address address = address_of_name("gesture.x.about");
    for (int round = 0; round < 5000; round++) {
        char value[12] = "", found[TEXT_CAPACITY];
        for (uint32_t i = 0, length = random_next(&random) % sizeof value; i < length; i++)
            value[i] = letters[random_next(&random) % strlen(letters)];
        char *text = ini_set("[gesture x]\nabout = old ; note\n", &address, value);
        assert_true(ini_get(text, &address, found));
        assert_string_equal(found, value);
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_default_is_allowed_and_reads_back),
        cmocka_unit_test(values_are_read_as_people_type_them),
        cmocka_unit_test(a_bad_line_keeps_its_earlier_value_and_good_lines_apply),
        cmocka_unit_test(gestures_inherit_in_any_order),
        cmocka_unit_test(hours_run_past_midnight_and_differ_by_day),
        cmocka_unit_test(an_edit_changes_nothing_else),
        cmocka_unit_test(any_text_that_is_written_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
