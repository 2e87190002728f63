// The demo scene's sky, with enough cloud for the mosh to drag.
precision highp float;

uniform sampler2D u_noise;
uniform vec3 u_above, u_below;
uniform float u_drift;
varying vec2 v_uv;

void main()
{
    float cloud = texture2D(u_noise, v_uv * vec2(0.04, 0.12) + u_drift).r;
    gl_FragColor = vec4(mix(u_above, u_below, v_uv.y + 0.3 * (cloud - 0.5)), 1.0);
}
