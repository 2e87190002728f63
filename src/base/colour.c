#include "base/colour.h"

static const struct colour_matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

static const struct {
    float red, blue;
} luma_weights[] = {
    [COLOUR_BT601] = {0.299f, 0.114f},
    [COLOUR_BT709] = {0.2126f, 0.0722f},
    [COLOUR_BT2020] = {0.2627f, 0.0593f},
};

static struct colour_matrix from_rgb(struct colour_space space)
{
    if (space.model == COLOUR_RGB)
        return identity;
    float r = luma_weights[space.model].red, b = luma_weights[space.model].blue, g = 1 - r - b;
    float luma = space.full_range ? 1 : 219.0f / 255, chroma = space.full_range ? 1 : 224.0f / 255;
    float black = space.full_range ? 0 : 16.0f / 255, grey = 128.0f / 255;
    float u = chroma / (2 * (1 - b)), v = chroma / (2 * (1 - r));
    return (struct colour_matrix){{
        {r * luma, g * luma, b * luma, black},
        {-r * u, -g * u, (1 - b) * u, grey},
        {(1 - r) * v, -g * v, -b * v, grey},
    }};
}

static float cofactor(const struct colour_matrix *m, int row, int column)
{
    int r1 = (row + 1) % 3, r2 = (row + 2) % 3, c1 = (column + 1) % 3, c2 = (column + 2) % 3;
    return m->row[r1][c1] * m->row[r2][c2] - m->row[r1][c2] * m->row[r2][c1];
}

static struct colour_matrix inverse(struct colour_matrix m)
{
    float determinant = 0;
    for (int k = 0; k < 3; k++)
        determinant += m.row[0][k] * cofactor(&m, 0, k);

    struct colour_matrix out = {};
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++) {
            out.row[i][k] = cofactor(&m, k, i) / determinant;
            out.row[i][3] -= out.row[i][k] * m.row[k][3];
        }
    return out;
}

struct colour_matrix colour_conversion(struct colour_space from, struct colour_space to)
{
    struct colour_matrix first = inverse(from_rgb(from)), second = from_rgb(to), out = {};
    for (int i = 0; i < 3; i++) {
        out.row[i][3] = second.row[i][3];
        for (int j = 0; j < 4; j++)
            for (int k = 0; k < 3; k++)
                out.row[i][j] += second.row[i][k] * first.row[k][j];
    }
    return out;
}
