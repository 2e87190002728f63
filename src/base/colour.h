/* Conversions between the ways that a pixel's three numbers can mean a colour. */
#pragma once

#include <stdbool.h>

enum colour_model { COLOUR_RGB, COLOUR_BT601, COLOUR_BT709, COLOUR_BT2020 };

struct colour_space {
    enum colour_model model;
    bool full_range; /* luma runs from 0 to 255, not 16 to 235; RGB always does */
};

#define COLOUR_SPACE_RGB ((struct colour_space){COLOUR_RGB, true})
#define COLOUR_SPACE_SYCC ((struct colour_space){COLOUR_BT601, true})

/* out[i] = row[i][0] * in[0] + row[i][1] * in[1] + row[i][2] * in[2] + row[i][3], on 0 to 1. */
struct colour_matrix {
    float row[3][4];
};

struct colour_matrix colour_conversion(struct colour_space from, struct colour_space to);
