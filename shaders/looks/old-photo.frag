// A stained sepia print with a pale border.

uniform float halo; // 12 (4 to 60) px: how far light spreads
uniform float tint; // 0.15 (0 to 1): how much of the colour is left
uniform float stains; // 0.35 (0 to 1): how cloudy the paper is
uniform float border; // 22 (0 to 200) px: the width of the border
uniform sampler2D iSoft; // halo

const vec3 PAPER = vec3(0.95, 0.90, 0.78);
const vec3 SEPIA = vec3(0.14, 0.08, 0.04);

void mainImage(out vec4 colour, in vec2 pixel)
{
    vec3 soft = texture2D(iSoft, iUV).rgb;
    float glow = dot(soft, vec3(0.3, 0.59, 0.11)), light = brightness();
    light += 0.8 * glow * glow * (1.0 - light);

    // One patch of noise bends another, which hides their grids.
    vec3 bend = texture2D(iChannel3, iUV * 0.11).rgb;
    float cloud = texture2D(iChannel3, iUV * vec2(0.04, 0.025) + bend.xy * 0.006).a;
    light *= 1.0 - stains * cloud * (0.4 + 0.6 * bend.z);

    vec2 edge = min(pixel, iResolution.xy - pixel);
    float inside = clamp((min(edge.x, edge.y) / iScale - border) * 0.3, 0.0, 1.0);
    colour = vec4(mix(SEPIA, PAPER, mix(1.0 - 0.1 * cloud, light, inside)) + (soft - glow) * (tint * inside), 1.0);
}
