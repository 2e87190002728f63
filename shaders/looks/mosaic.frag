// Flat squares.

uniform float size; // 24 (2 to 240) px: the side of a square
uniform sampler2D iSoft; // size * 0.3

void mainImage(out vec4 colour, in vec2 pixel)
{
    float side = max(1.0, floor(size * iScale + 0.5));
    vec2 from_top = vec2(pixel.x, pixel.y - iResolution.y);
    vec2 centre = (floor(from_top / side) + 0.5) * side / iResolution.xy + vec2(0.0, 1.0);
    colour = vec4(texture2D(iSoft, centre).rgb, 1.0);
}
