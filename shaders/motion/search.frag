// Search the smallest level: each texel tries one row of nine offsets for one cell.
// .rg is the best offset in texels, about 128, and .b is the logarithm of its cost.
precision highp float;

#include "lib/match.glsl"

vec2 slant;
vec4 top_left, top_right, bottom_left, bottom_right;

// Keeps the offset and its cost in `best` if it is the cheapest yet. Short offsets are favoured.
void try_offset(inout vec3 best, vec2 at, vec2 offset)
{
    vec2 from = at - offset * u_texel + after(best.x + best.z);
    vec4 d = abs(top_left - texture2D(u_before, from - u_texel)) +
             abs(top_right - texture2D(u_before, from + slant)) +
             abs(bottom_left - texture2D(u_before, from - slant)) +
             abs(bottom_right - texture2D(u_before, from + u_texel));
    float cost = (total(d) + 16.0 * LEVEL) * (1.0 + 0.16 * (abs(offset.x) + abs(offset.y)));
    best = cost < best.z ? vec3(offset, cost) : best;
}

void main()
{
    float cell_row = floor(gl_FragCoord.y / 9.0);
    float row = gl_FragCoord.y - 9.0 * cell_row - 4.5;
    vec2 at = quad_at(vec2(gl_FragCoord.x, cell_row + 0.5));
    slant = vec2(u_texel.x, -u_texel.y);
    top_left = texture2D(u_now, at - u_texel);
    top_right = texture2D(u_now, at + slant);
    bottom_left = texture2D(u_now, at - slant);
    bottom_right = texture2D(u_now, at + u_texel);

    vec3 best = vec3(0.0, 0.0, 1e3);
#define TRY(x, y) try_offset(best, at, vec2(x, y));
    FOR_9(TRY, row)
    gl_FragColor = vec4((best.xy + 128.0) * LEVEL, log2(best.z) / 8.0 + 0.51, 0.0);
}
