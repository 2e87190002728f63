#include "render/kit.h"

#include <string.h>

#include "base/assets.h"
#include "base/random.h"

enum { NOISE_SIDE = 128, GLYPH_SIDE = 8, GLYPH_COUNT = 64, STRIP_GLYPHS = 16 };

/* In the order of font.txt. The first sixteen run from no ink to the most. */
static const char glyphs[] = " .,:-~;=+*?o%&#@abcdefghijklmnopqrstuvwxyz0123456789_";

static GLuint texture_of(const uint8_t *texels, GLenum format, struct size size)
{
    GLuint texture = gl_texture_create();
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, size.width, size.height, 0, format,
                 GL_UNSIGNED_BYTE, texels);
    return texture;
}

static GLuint make_noise(void)
{
    uint32_t texels[NOISE_SIDE * NOISE_SIDE];
    struct random random = {};
    for (size_t i = 0; i < ARRAY_LEN(texels); i++)
        texels[i] = random_next(&random);
    GLuint texture = texture_of((uint8_t *)texels, GL_RGBA, (struct size){NOISE_SIDE, NOISE_SIDE});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    return texture;
}

/* font.txt has strips of sixteen 5x7 glyphs, a space between glyphs and a line between strips. */
static GLuint make_font(void)
{
    uint8_t texels[GLYPH_SIDE][GLYPH_COUNT * GLYPH_SIDE] = {};
    int line = 0, column = 0;
    for (const char *c = asset_find("shaders/font.txt")->text; *c; c++, column++) {
        int glyph = line / GLYPH_SIDE * STRIP_GLYPHS + column / 6;
        if (*c == '#')
            texels[line % GLYPH_SIDE][glyph * GLYPH_SIDE + 1 + column % 6] = 255;
        if (*c == '\n') {
            line++;
            column = -1;
        }
    }
    return texture_of(texels[0], GL_LUMINANCE, (struct size){GLYPH_COUNT * GLYPH_SIDE, GLYPH_SIDE});
}

int kit_glyph(char character)
{
    const char *found = strrchr(glyphs, character);
    return found && character ? (int)(found - glyphs) : 0;
}

bool kit_init(struct kit *kit, struct error *error)
{
    *kit = (struct kit){.noise = make_noise(), .font = make_font()};
    return picture_program_init(&kit->copy, &SHADER("copy.frag"), error) &&
           picture_program_init(&kit->reduce_colour, &SHADER("reduce.frag"), error) &&
           picture_program_init(&kit->reduce_luma,
                                &SHADER("reduce.frag", .defines = "#define LUMA\n"), error);
}

void kit_finish(struct kit *kit)
{
    picture_program_finish(&kit->copy);
    picture_program_finish(&kit->reduce_luma);
    picture_program_finish(&kit->reduce_colour);
    glDeleteTextures(1, &kit->noise);
    glDeleteTextures(1, &kit->font);
}

void kit_copy(const struct kit *kit, const struct gl_target *target, const struct picture *picture,
              struct colour_space colour)
{
    picture_pass_begin(&kit->copy, target, picture, colour);
    pass_draw();
}

struct size kit_soft_size(struct size working_size)
{
    struct size cells = size_with_lines(working_size, 45);
    return (struct size){cells.width * 4, cells.height * 4};
}

static void reduce(const struct picture_program *program, const struct gl_target *target,
                   const struct picture *picture, struct colour_space colour)
{
    picture_pass_begin(program, target, picture, colour);
    picture_pass_step("u_across", picture, 0.25f / (float)target->size.width, 0);
    picture_pass_step("u_down", picture, 0, 0.25f / (float)target->size.height);
    pass_draw();
}

void kit_reduce_luma(const struct kit *kit, const struct gl_target *target,
                     const struct picture *picture)
{
    reduce(&kit->reduce_luma, target, picture, picture->colour);
}

void kit_reduce(const struct kit *kit, const struct gl_target *target,
                const struct picture *picture, struct colour_space colour)
{
    reduce(&kit->reduce_colour, target, picture, colour);
}
