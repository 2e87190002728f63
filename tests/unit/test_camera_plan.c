/* The virtual Pi's camera has no sensor modes and no controls, so these are checked here. */
#include <math.h>
#include <string.h>

#include "source/camera/plan.h"
#include "support/configs.h"
#include "support/testing.h"

static const struct libcam_format imx219[] = {
    {"SRGGB8", {1640, 1232}},        {"SRGGB10_CSI2P", {640, 480}},
    {"SRGGB10_CSI2P", {1920, 1080}}, {"SRGGB10_CSI2P", {1640, 1232}},
    {"SRGGB10_CSI2P", {3280, 2464}}, {""}};

static const char *plan_for(const struct libcam_format *offered, struct source_params params)
{
    static struct error text;
    struct camera_plan plan;
    int count = 0;
    while (*offered[count].name)
        count++;
    if (plan_formats(&plan, offered, count, &params, &text))
        error_set(&text, "%dx%d %s from %dx%d %s", plan.picture.size.width,
                  plan.picture.size.height, plan.picture.name, plan.sensor.size.width,
                  plan.sensor.size.height, plan.sensor.name);
    return text.text;
}

static void every_pi_camera_gets_its_full_view(void **)
{
    static const struct {
        struct libcam_format modes[5];
        const char *chosen;
    } cameras[] = {
        {{{"SGBRG10_CSI2P", {640, 480}},
          {"SGBRG10_CSI2P", {1296, 972}},
          {"SGBRG10_CSI2P", {1920, 1080}},
          {"SGBRG10_CSI2P", {2592, 1944}}},
         "from 1296x972"},
        {{{"SRGGB10_CSI2P", {1536, 864}},
          {"SRGGB10_CSI2P", {2304, 1296}},
          {"SRGGB10_CSI2P", {4608, 2592}}},
         "from 2304x1296"},
        {{{"SRGGB10_CSI2P", {1332, 990}},
          {"SRGGB12_CSI2P", {2028, 1080}},
          {"SRGGB12_CSI2P", {2028, 1520}},
          {"SRGGB12_CSI2P", {4056, 3040}}},
         "from 2028x1520"},
        {{{"R10_CSI2P", {1456, 1088}}}, "from 1456x1088"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cameras); i++)
        assert_non_null(
            strstr(plan_for(cameras[i].modes,
                            (struct source_params){.wanted = {1280, 720}, .max_side = 2048}),
                   cameras[i].chosen));
}

static void the_picture_suits_the_screen_and_the_sensor(void **)
{
    assert_string_equal(
        plan_for(imx219, (struct source_params){.wanted = {1280, 720}, .max_side = 2048}),
        "1280x720 YUV420 from 1640x1232 SRGGB10_CSI2P");
    assert_string_equal(
        plan_for(imx219, (struct source_params){.wanted = {1920, 1080}, .max_side = 4096}),
        "1640x920 YUV420 from 1640x1232 SRGGB10_CSI2P");
    assert_string_equal(
        plan_for(imx219, (struct source_params){.wanted = {1080, 1920}, .max_side = 4096}),
        "1432x1080 YUV420 from 1640x1232 SRGGB10_CSI2P");
}

static void a_webcam_is_not_asked_for_more_than_usb_carries(void **)
{
    static const struct libcam_format webcam[] = {{"MJPEG", {1280, 720}},
                                                  {"MJPEG", {3840, 2160}},
                                                  {"YUYV", {1280, 720}},
                                                  {"YUYV", {640, 480}},
                                                  {""}};
    struct source_params params = {.max_side = 2048};
    assert_string_equal(plan_for(webcam, params), "1280x720 MJPEG from 0x0 ");
    assert_string_equal(plan_for(webcam + 2, params), "640x480 YUYV from 0x0 ");
    params.settings.format = FORMAT_NV12;
    assert_string_equal(plan_for(webcam, params), "it does not offer NV12");
}

static long thousandths(const struct libcam_controls *controls, const char *name)
{
    for (int i = 0; i < controls->count; i++)
        if (strcmp(controls->list[i].name, name) == 0)
            return lround(1000 * controls->list[i].values[controls->list[i].count - 1]);
    return -1;
}

static void manual_settings_become_controls(void **)
{
    struct config *config = config_of(
        "[camera]\nfps = 25\nexposure = manual\nshutter_ms = 10\nmains = 60\nfocus_m = 2\n"
        "white_balance = manual\nblue_gain = 2\n");
    struct libcam_controls controls = plan_controls(&config->settings.camera, false);
    assert_int_equal(thousandths(&controls, "FrameDurationLimits"), 40000000);
    assert_int_equal(thousandths(&controls, "AeEnable"), 0);
    assert_int_equal(thousandths(&controls, "ExposureTimeMode"), 1000);
    assert_int_equal(thousandths(&controls, "ExposureTime"), 10000000);
    assert_int_equal(thousandths(&controls, "AeFlickerPeriod"), 8333000);
    assert_int_equal(thousandths(&controls, "LensPosition"), 500);
    assert_int_equal(thousandths(&controls, "ColourGains"), 2000);
    config_destroy(config);
}

static bool measure(struct libcam_control *control, void *)
{
    control->values[0] = control->values[1] = 7;
    return strcmp(control->name, "AnalogueGain") != 0;
}

static void a_lock_sends_back_what_was_measured(void **)
{
    struct config *config = config_of("[camera]\nexposure = lock\nfocus = lock\n");
    struct libcam_controls controls = plan_locks(&config->settings.camera, measure, NULL);
    assert_int_equal(thousandths(&controls, "AeEnable"), 0);
    assert_int_equal(thousandths(&controls, "ExposureTime"), 7000);
    assert_int_equal(thousandths(&controls, "LensPosition"), 7000);
    assert_int_equal(thousandths(&controls, "AnalogueGain"), -1);
    assert_int_equal(thousandths(&controls, "ColourGains"), -1);
    config_destroy(config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pi_camera_gets_its_full_view),
        cmocka_unit_test(the_picture_suits_the_screen_and_the_sensor),
        cmocka_unit_test(a_webcam_is_not_asked_for_more_than_usb_carries),
        cmocka_unit_test(manual_settings_become_controls),
        cmocka_unit_test(a_lock_sends_back_what_was_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
