// Blend two motion fields.
precision highp float;

#include "lib/vector.glsl"

uniform sampler2D u_field;
uniform sampler2D u_held;
uniform vec2 u_weights;
varying vec2 v_uv;

void main()
{
    // Rounded towards zero, or a dying average would stall just short of it.
    vec2 kept = unpack_vector(texture2D(u_held, v_uv)) * u_weights.y;
    kept = sign(kept) * floor(abs(kept) * 256.0) / 256.0;
    gl_FragColor = pack_vector(unpack_vector(texture2D(u_field, v_uv)) * u_weights.x + kept);
}
