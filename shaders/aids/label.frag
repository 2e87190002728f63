// One character of a look's name, white on black.
precision highp float;

#include "lib/font.glsl"

uniform float u_glyph;
varying vec2 v_uv;

void main()
{
    float down = v_uv.y * 1.5 - 0.25;
    gl_FragColor = vec4(vec3(down < 0.0 ? 0.0 : glyph_ink(u_glyph, vec2(v_uv.x, down))), 1.0);
}
