// One side in negative.

uniform float split; // 50 (0 to 100) %: where the negative ends, from the left
uniform float sway; // 0 (0 to 50) %: how far the split swings to and fro
uniform float sway_s; // 12 (1 to 600) s: the time of one swing

void mainImage(out vec4 colour, in vec2 pixel)
{
    float swing = abs(4.0 * fract(iTime / sway_s - 0.25) - 2.0) - 1.0;
    vec3 seen = camera();
    colour = vec4(iUV.x * 100.0 < split + sway * swing ? 1.0 - seen : seen, 1.0);
}
