// Search the smallest level: each texel tries one row of nine offsets for one cell.
// .rg is the best offset in texels, about 128, and .b is the logarithm of its cost.
precision highp float;

#include "lib/match.glsl"

void main()
{
    float cell_row = floor(gl_FragCoord.y / 9.0);
    float y = gl_FragCoord.y - 9.0 * cell_row - 4.5;
    vec2 at = quad_at(vec2(gl_FragCoord.x, cell_row + 0.5));
    vec4 top_left = texture2D(u_now, at - u_texel), bottom_right = texture2D(u_now, at + u_texel);
    vec2 slant = vec2(u_texel.x, -u_texel.y);
    vec4 top_right = texture2D(u_now, at + slant), bottom_left = texture2D(u_now, at - slant);

    float best = 1e3, best_x = 0.0;
    for (int x = -4; x <= 4; x++) {
        vec2 from = at - vec2(x, y) * u_texel;
        vec4 d = abs(top_left - texture2D(u_before, from - u_texel)) +
                 abs(top_right - texture2D(u_before, from + slant)) +
                 abs(bottom_left - texture2D(u_before, from - slant)) +
                 abs(bottom_right - texture2D(u_before, from + u_texel));
        float cost = (total(d) + 16.0 * LEVEL) * (1.0 + (0.08 + K[3]) * (abs(float(x)) + abs(y)));
        best_x = cost < best ? float(x) : best_x;
        best = min(best, cost);
    }
    gl_FragColor = vec4((vec2(best_x, y) + 128.0) * LEVEL, log2(best) / 8.0 + 0.51, 0.0);
}
