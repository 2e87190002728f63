// The motion field as a look sees it: .rg is the vector, and .b is how lately anything moved nearby.
precision highp float;

#include "lib/vector.glsl"

uniform sampler2D u_field, u_last;
uniform vec2 u_texel;
uniform float u_fade;
varying vec2 v_uv;

vec2 field_at(float x, float y)
{
    return unpack_vector(texture2D(u_field, vec2(v_uv.x, 1.0 - v_uv.y) + vec2(x, y) * u_texel));
}

void main()
{
    vec2 vector = field_at(0.0, 0.0);
    vec2 beside = abs(field_at(-1.0, 0.0)) + abs(field_at(1.0, 0.0)) + abs(field_at(0.0, -1.0)) +
                  abs(field_at(0.0, 1.0));
    float moving = min(1.0, 2.0 * length(vector) + 0.4 * (beside.x + beside.y));
    float lately = max(moving, texture2D(u_last, v_uv).b - max(u_fade, 1.0 / 255.0));
    gl_FragColor = vec4((vec2(vector.x, -vector.y) * 2.0 + 128.0) / 255.0, lately, 1.0);
}
