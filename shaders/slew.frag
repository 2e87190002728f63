// Move what is shown a small step towards a picture.
precision highp float;

#include "lib/picture.glsl"

uniform sampler2D u_shown;
uniform float u_step;
varying vec2 v_uv;

void main()
{
    vec3 shown = texture2D(u_shown, v_uv).rgb;
    gl_FragColor = vec4(shown + clamp(picture_at(v_picture) - shown, -u_step, u_step), 1.0);
}
