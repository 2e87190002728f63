// A rectangle over the whole viewport.
precision highp float;

attribute vec2 a_position;
uniform vec3 u_picture_u;
uniform vec3 u_picture_v;

varying vec2 v_uv;      // 0 to 1 over the target, from the top left
varying vec2 v_picture; // the same place in the bound picture's textures

void main()
{
    v_uv = a_position * 0.5 + 0.5;
    v_picture = vec2(dot(u_picture_u, vec3(v_uv, 1.0)), dot(u_picture_v, vec3(v_uv, 1.0)));
    gl_Position = vec4(a_position, 0.0, 1.0);
}
