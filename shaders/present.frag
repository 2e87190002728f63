// Present the picture on the screen.
precision highp float;

#include "lib/picture.glsl"

uniform vec2 u_texels;
uniform vec2 u_texel;
uniform float u_zoom; // screen pixels to a texel

void main()
{
    vec2 at = v_picture;
#ifdef CRISP
    // Filter only across the one screen pixel that a texel's edge falls in. Blocks then keep hard
    // edges and an even size at any zoom, where nearest sampling would make some wider.
    vec2 place = at * u_texels;
    vec2 edge = floor(place + 0.5);
    at = (edge + clamp((place - edge) * u_zoom, -0.5, 0.5)) * u_texel;
#endif
    gl_FragColor = vec4(picture_at(at), 1.0);
}
