// The prediction error at low resolution, for colour and for a bloom to repeat.
precision highp float;

#define SOFT
#include "lib/blocks.glsl"

uniform sampler2D u_now;
uniform sampler2D u_before;
uniform vec3 u_quant;
varying vec2 v_uv;

void main()
{
    vec3 predicted = texture2D(u_before, block_source(block_at(v_uv), v_uv)).rgb;
    vec3 error = texture2D(u_now, v_uv).rgb - predicted;
    gl_FragColor = vec4(floor(error * u_quant + 0.5) / u_quant + 128.0 / 255.0, 1.0);
}
