// Standby: a tunnel of amber glyphs, on four walls that stretch into the distance.
precision highp float;

#include "lib/font.glsl"
#include "lib/noise.glsl"

uniform vec2 u_size;
uniform float u_turn; // 0 to 1, once a minute
varying vec2 v_uv;

void main()
{
    vec2 p = 2.0 * v_uv - 1.0;
    bool side = abs(p.x) > abs(p.y);
    vec2 wall = side ? p.xy : p.yx;
    float nearness = abs(wall.x), depth = 1.0 / max(nearness, 0.01);

    // Across the wall and along it, in glyphs. 128 pass in a minute, as the noise repeats.
    float across = wall.y * depth * (side ? 7.0 : 7.0 * u_size.x / u_size.y);
    float along = (depth * 9.0 + u_turn * 128.0) * sign(wall.x);
    vec2 place = side ? vec2(-along, across) : vec2(across, -along);
    vec4 random = random_at(floor(place) + (side ? 0.0 : 64.0));

    float beat = u_turn * floor(20.0 + 140.0 * random.y) + random.z;
    float glyph = floor(fract(random.x + floor(beat) * 0.05) * 40.0) + 5.0;
    float glow = 0.25 + 0.75 * random.w * (1.0 - 0.6 * fract(beat));
    float ink = glyph_ink(glyph, fract(place)) * glow * smoothstep(0.08, 0.75, nearness);
    gl_FragColor = vec4(vec3(1.3, 0.85, 0.1) * ink, 1.0);
}
