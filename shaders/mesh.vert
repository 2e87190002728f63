// A solid shape, seen from the origin.
precision highp float;

attribute vec3 a_position;
attribute vec3 a_normal;
uniform mat3 u_turn;
uniform vec4 u_place; // where, and how large
uniform vec2 u_lens;

varying vec3 v_normal;
varying vec3 v_seen;
varying vec2 v_face; // -1 to 1 over a cube's face

void main()
{
    v_normal = u_turn * a_normal;
    v_seen = u_turn * a_position * u_place.w + u_place.xyz;
    vec3 n = abs(a_normal);
    v_face = n.x * a_position.yz + n.y * a_position.zx + n.z * a_position.xy;
    gl_Position = vec4(v_seen.xy * u_lens, -v_seen.z - 1.0, -v_seen.z);
}
