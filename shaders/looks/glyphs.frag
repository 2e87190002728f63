// Amber characters on black, under scrolling scanlines.

uniform float size; // 8 (8 to 64) px: the side of a character
uniform vec3 ink; // #ffb000: the colour of the characters
uniform float flicker; // 0.3 (0 to 1): how much each one wavers
uniform float scanlines; // 0.3 (0 to 1): how dark the lines are
uniform sampler2D iSoft; // size * 0.55

#include "lib/font.glsl"

void mainImage(out vec4 colour, in vec2 pixel)
{
    // A whole number of screen pixels to each dot keeps every character alike.
    float side = 8.0 * max(1.0, floor(size * iScale / 8.0 + 0.5));
    vec2 place = pixel / side, cell = floor(place) + 0.5;
    float light = texture2D(iSoft, cell * side / iResolution.xy).g;
    vec2 own = texture2D(iChannel3, cell / 128.0).rg;

    float wave = 2.0 * abs(fract(iTime * (0.2 + 1.5 * own.x) + own.y) - 0.5);
    float glyph = floor(min(light * (22.0 - 6.0 * flicker * wave), 15.0));
    float dots = glyph_ink(glyph, vec2(fract(place.x), 1.0 - fract(place.y)));
    float lines = 1.0 - scanlines * fract(iUV.y * 24.0 + iTime * 0.75);
    colour = vec4(ink * (dots * lines * min(1.25, 0.8 + 1.4 * light) * (1.0 - flicker * wave)), 1.0);
}
