// 8x8 characters. The first sixteen run from no ink to the most.

uniform sampler2D u_font;

// `within` runs from 0 to 1 over the character, from its top left.
float glyph_ink(float glyph, vec2 within)
{
    return texture2D(u_font, vec2((glyph + within.x) / 64.0, within.y)).r;
}
