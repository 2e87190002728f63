// Weigh each cell's vector against no motion at all, allowing for what lamps and exposure do.
precision highp float;

#include "lib/evidence.glsl"
#include "lib/match.glsl"

// Sums over quads, for the still and the moved difference in .x and .y.
struct sums {
    vec2 plain, squared, by_light, by_row;
    float light, light_squared;
};

void add_quad(inout sums s, vec2 at, vec2 shift, float x, float y)
{
    at += vec2(x, y) * u_texel;
    vec4 now = texture2D(u_now, at);
    vec4 still = now - texture2D(u_before, at), moved = now - texture2D(u_before, at - shift);
    vec2 plain = vec2(total(still), total(moved));
    s.plain += plain;
    s.squared += vec2(dot(still, still), dot(moved, moved));
    s.by_light += vec2(dot(still, now), dot(moved, now));
    s.by_row += plain * y;
    s.light += total(now);
    s.light_squared += dot(now, now);
}

float contrast(sums s, float count)
{
    return s.light_squared - s.light * s.light / count;
}

// The squared error left after an offset, a small gain, and the slope of a flickering band.
vec2 unexplained(sums s, float count, float row_squares)
{
    vec2 by_light = s.by_light - s.plain * s.light / count;
    float spread = contrast(s, count) + count * LEVEL * LEVEL;
    vec2 gain = clamp(by_light / spread, -0.2 - K[7], 0.2 + K[7]);
    vec2 lit = gain * (2.0 * by_light - gain * spread), banded = s.by_row * s.by_row / row_squares;
    return max(s.squared - s.plain * s.plain / count - max(lit, banded), 0.0);
}

void main()
{
    vec2 at = quad_at(gl_FragCoord.xy), vector = vector_of(gl_FragCoord.xy);
    vec2 shift = vector * u_pixel, fair = vec2(1.0, fairness(vector));
    sums s = sums(vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0);
    for (int y = -1; y <= 1; y += 2)
        for (int x = -1; x <= 1; x += 2)
            add_quad(s, at, shift, float(x), float(y));
    vec2 own = unexplained(s, 16.0, 16.0) * fair / 14.0;
    for (int i = -1; i <= 1; i += 2)
        for (int j = -1; j <= 1; j += 2) {
            add_quad(s, at, shift, float(i), 3.0 * float(j));
            add_quad(s, at, shift, 3.0 * float(i), float(j));
        }
    vec2 around = unexplained(s, 48.0, 176.0) * fair / 46.0;

    float quiet = (0.3 + K[8]) * LEVEL * LEVEL;
    float detail = contrast(s, 48.0) / 48.0;
    bool changed = around.y > 0.3 * detail && s.squared.x > 48.0 * 100.0 * LEVEL * LEVEL;
    gl_FragColor = pack_evidence(evidence(7.0 * log((own.x + quiet) / (own.y + quiet)),
                                          23.0 * log((around.x + quiet) / (around.y + quiet)),
                                          changed ? 1.0 : 0.0,
                                          detail / (detail + 4.0 * (min(around.x, around.y) + quiet))));
}
