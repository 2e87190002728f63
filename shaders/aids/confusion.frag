// The picture, with how far out of focus each point is in alpha.
precision highp float;

#include "lib/picture.glsl"

uniform sampler2D u_motion;
uniform vec2 u_depth; // what is in focus, and 1 if the picture has depth
varying vec2 v_uv;

void main()
{
    float by_depth = 3.0 * abs(texture2D(u_plane0, v_picture).a - u_depth.x) - 0.3;
    float by_motion = 1.0 - texture2D(u_motion, v_uv).b;
    gl_FragColor = vec4(picture_at(v_picture), mix(by_motion, by_depth, u_depth.y));
}
