#include "display/modes.h"
#include "support/testing.h"

#define MODE(width, height, hz, ...)                                                               \
    {                                                                                              \
        .clock = (hz)*1000, .htotal = 1000, .vtotal = 1000, .hdisplay = (width),                   \
        .vdisplay = (height), __VA_ARGS__                                                          \
    }
#define PREFERRED .type = DRM_MODE_TYPE_PREFERRED

static const char *choice(const drmModeModeInfo *modes, int count, struct video_mode wanted)
{
    static char text[64];
    bool as_wanted;
    drmModeModeInfo mode = mode_choose(modes, count, wanted, &as_wanted);
    text_format(text, sizeof text, "%dx%d@%.0f%s", mode.hdisplay, mode.vdisplay, mode_hz(&mode),
                as_wanted ? "" : " instead");
    return text;
}

static void a_4k_television(void **)
{
    static const drmModeModeInfo modes[] = {MODE(3840, 2160, 30, PREFERRED),
                                            MODE(1920, 1080, 60, .flags = DRM_MODE_FLAG_INTERLACE),
                                            MODE(1920, 1080, 120),
                                            MODE(1920, 1080, 50),
                                            MODE(1920, 1080, 60),
                                            MODE(1600, 1200, 60),
                                            MODE(1280, 720, 60)};
    assert_string_equal(choice(modes, 7, (struct video_mode){}), "1920x1080@60");
    assert_string_equal(choice(modes, 7, (struct video_mode){{1920, 1080}, 50}), "1920x1080@50");
    assert_string_equal(choice(modes, 7, (struct video_mode){{3840, 2160}}), "3840x2160@30");
    assert_string_equal(choice(modes, 7, (struct video_mode){{800, 600}}), "1920x1080@60 instead");
}

static void a_projector_gets_its_own_size_unless_the_kernel_was_told_another(void **)
{
    static const drmModeModeInfo modes[] = {MODE(1280, 800, 60, PREFERRED), MODE(1920, 1080, 60),
                                            MODE(1024, 768, 60, .type = DRM_MODE_TYPE_USERDEF)};
    assert_string_equal(choice(modes, 2, (struct video_mode){}), "1280x800@60");
    assert_string_equal(choice(modes, 3, (struct video_mode){}), "1024x768@60");
}

static void a_screen_that_says_nothing(void **)
{
    static const drmModeModeInfo modes[] = {MODE(640, 480, 60), MODE(1024, 768, 60)};
    assert_string_equal(choice(modes, 2, (struct video_mode){}), "1024x768@60");
    assert_string_equal(choice(modes, 2, (struct video_mode){{1920, 1080}}), "1920x1080@60");
    assert_string_equal(choice(NULL, 0, (struct video_mode){}), "1280x720@60 instead");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_4k_television),
        cmocka_unit_test(a_projector_gets_its_own_size_unless_the_kernel_was_told_another),
        cmocka_unit_test(a_screen_that_says_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
