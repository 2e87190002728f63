// Rings that spread from the middle, harder while a gesture plays.
//
// Use it with `look = /path/to/ripple.frag` under [picture]. Save it, and the piece reloads it.

// A uniform with a comment like these is a parameter. Set it under [look ripple], or from the phone.
uniform float depth; // 4 (0 to 40) px: how far the rings bend the picture
uniform float rings; // 9 (1 to 40): how many there are

void mainImage(out vec4 colour, in vec2 pixel)
{
    // As on Shadertoy, `pixel` counts from the bottom left.
    vec2 from_middle = (pixel - 0.5 * iResolution.xy) / iResolution.y;
    float wave = sin(6.2832 * fract(length(from_middle) * rings - iTime * 0.5));

    // iScale turns a length into pixels of this picture. iStrength is 1 while a gesture is held.
    vec2 bend = normalize(from_middle + 1e-5) * wave * depth * iScale * (1.0 + 3.0 * iStrength);
    colour = texture2D(iChannel0, (pixel + bend) / iResolution.xy);
}
