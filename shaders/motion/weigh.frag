// Weigh each cell's vector against no motion at all, allowing for what lamps and exposure do.
precision highp float;

#include "lib/evidence.glsl"
#include "lib/match.glsl"

uniform sampler2D u_survey; // still the last frame's

// Over a window, for the still difference in .x and the moved one in .y.
vec2 plain, squared, by_light;
float light, light_squared;

void add_quad(vec2 at, vec2 shift, float x, float y)
{
    vec2 so_far = plain + squared + by_light + vec2(light, light_squared);
    at += vec2(x, y) * u_texel + after(so_far.x + so_far.y);
    vec4 now = texture2D(u_now, at);
    vec4 still = now - texture2D(u_before, at), moved = now - texture2D(u_before, at - shift);
    plain += vec2(total(still), total(moved));
    squared += vec2(dot(still, still), dot(moved, moved));
    by_light += vec2(dot(still, now), dot(moved, now));
    light += total(now);
    light_squared += dot(now, now);
}

float contrast(float count)
{
    return light_squared - light * light / count;
}

// The squared error that is left after the best offset and small gain.
vec2 unexplained(float count)
{
    vec2 centred = by_light - plain * light / count;
    float spread = contrast(count) + count * LEVEL * LEVEL;
    vec2 gain = clamp(centred / spread, -0.2, 0.2);
    return max(squared - plain * plain / count - gain * (2.0 * centred - gain * spread), 0.0) / (count - 2.0);
}

void main()
{
    vec2 at = quad_at(gl_FragCoord.xy), vector = vector_of(gl_FragCoord.xy);
    vec2 shift = vector * u_pixel;
    // Beyond the picture's edge one row is repeated, which has less noise to disagree with.
    vec2 beyond = step(0.5, abs(at - shift - 0.5) + 1.5 * u_texel);
    vec2 fair = vec2(1.0, fairness(vector) * (1.0 + 0.5 * (beyond.x + beyond.y)));
    plain = squared = by_light = vec2(0.0);
    light = light_squared = 0.0;
    add_quad(at, shift, -1.0, -1.0);
    add_quad(at, shift, 1.0, -1.0);
    add_quad(at, shift, -1.0, 1.0);
    add_quad(at, shift, 1.0, 1.0);
    vec2 own = unexplained(16.0) * fair, shade = plain * plain / 256.0;
    // The margin is at the sides, because a flickering lamp's bands run across the picture.
    add_quad(at, shift, -3.0, -1.0);
    add_quad(at, shift, 3.0, -1.0);
    add_quad(at, shift, -3.0, 1.0);
    add_quad(at, shift, 3.0, 1.0);
    vec2 around = unexplained(32.0) * fair;

    // The best of many vectors beats the sensor's noise by luck, and gets no credit for that.
    float quiet = 0.3 * LEVEL * LEVEL, found = min(around.x, around.y) + quiet;
    float sensor = texture2D(u_survey, vec2(0.75 + after(found))).a * 16.0 * LEVEL;
    float least = 0.9 * sensor * sensor - quiet;
    own.y = max(own.y, min(own.x, 0.75 * least));
    around.y = max(around.y, min(around.x, least));
    float noise = max(found, least + quiet);
    float detail = contrast(32.0) / 32.0;
    // On a blank wall some vector always fits the noise, and that is no evidence.
    float trust = clamp(max((detail / noise - 0.5) + 0.2, around.x / noise * 0.25 - 1.25), 0.0, 1.0);
    float by_shade = (shade.x - 2.0 * shade.y - 0.5 * noise) / (0.13 * noise + 0.5 * LEVEL * LEVEL) - 2.0;
    float change = shade.x < 0.3 * noise + LEVEL * LEVEL ? 0.0
                  : shade.x > 64.0 * LEVEL * LEVEL && around.y > 0.3 * detail ? 2.0 : 1.0;
    gl_FragColor = pack_evidence(evidence(7.0 * trust * log((own.x + quiet) / (own.y + quiet)),
                                          15.0 * trust * log((around.x + quiet) / (around.y + quiet)),
                                          by_shade, change, detail / (detail + 4.0 * noise), found / (LEVEL * LEVEL)));
}
