// Open a mosh: fill the history, and the encoder's memory.
precision highp float;

#include "lib/encoder.glsl"

uniform sampler2D u_history;
uniform float u_known; // 0 if the picture carries none of the camera's detail

void main()
{
#ifdef KEPT
    vec3 colour = texture2D(u_history, v_uv).rgb;
#else
    vec3 colour = picture_at(v_picture);
#endif
    gl_FragColor = vec4(colour, encoder_memory(encoder_view() * u_known));
}
