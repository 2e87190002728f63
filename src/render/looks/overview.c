#include "render/looks/overview.h"

#include <math.h>
#include <string.h>

bool overview_init(struct overview *overview, struct error *error)
{
    return gl_program_init(&overview->label, &SHADER("aids/label.frag"), error);
}

void overview_finish(struct overview *overview)
{
    gl_program_finish(&overview->label);
    gl_target_finish(&overview->target);
}

static int page_count(const struct config *config)
{
    return (config->look_count + PAGE_LOOKS - 1) / PAGE_LOOKS;
}

const struct look *overview_look(const struct overview *overview, const struct config *config,
                                 int place)
{
    int index = overview->page % page_count(config) * PAGE_LOOKS + place;
    return index < config->look_count ? &config->looks[index] : NULL;
}

bool overview_browse(struct overview *overview, const struct config *config, const char *word,
                     struct error *error)
{
    int turn = word_index((const char *const[]){"previous", "back", "next", NULL}, word);
    int place = word_index((const char *const[]){"1", "2", "3", NULL}, word);
    if (turn >= 0) {
        overview->page = (overview->page + page_count(config) + turn - 1) % page_count(config);
        *overview->chosen = '\0';
        return true;
    }
    const struct look *look =
        place < 0 ? config_find_look(config, word) : overview_look(overview, config, place);
    if (!look)
        return error_set(
            error, "there is no look %s here; give next, previous, back, 1 to 3, or a name", word);
    overview->page = (int)(look - config->looks) / PAGE_LOOKS;
    memcpy(overview->chosen, look->name, sizeof overview->chosen);
    return true;
}

static void draw_name(const struct overview *overview, const struct kit *kit, struct rect quarter,
                      int place, const char *name)
{
    char text[NAME_CAPACITY + 8];
    text_format(text, sizeof text, place ? " %2$d %1$s " : " %1$s ", name, place);
    int side = 8 * MAX(1, (int)lroundf(2 * size_scale(overview->target.size)));
    pass_use(&overview->label);
    pass_texture("u_font", kit->font, GL_NEAREST);
    for (int i = 0; text[i] && (i + 1) * side <= quarter.width; i++) {
        pass_viewport((struct rect){quarter.x + i * side, quarter.y + quarter.height - side * 3 / 2,
                                    side, side * 3 / 2});
        pass_float("u_glyph", (float)kit_glyph(text[i]));
        pass_draw();
    }
}

void overview_draw(const struct overview *overview, const struct kit *kit,
                   const struct picture pictures[PAGE_LOOKS + 1],
                   const char *const names[PAGE_LOOKS + 1])
{
    struct size half = size_divided(overview->target.size, 2);
    pass_begin(&overview->label, &overview->target);
    for (int place = 0; place <= PAGE_LOOKS && names[place]; place++) {
        struct rect quarter = {place % 2 * half.width, place / 2 * half.height, half.width,
                               half.height};
        picture_pass_use(&kit->copy, &pictures[place], COLOUR_SPACE_RGB);
        pass_viewport(quarter);
        pass_draw();
        draw_name(overview, kit, quarter, place, names[place]);
    }
}
