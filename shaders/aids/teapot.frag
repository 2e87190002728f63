// Chrome: the camera, wrapped round the world, seen in a lit mirror.
precision highp float;

#define NO_QUAD
#include "lib/picture.glsl"

uniform vec3 u_picture_u, u_picture_v;
varying vec3 v_normal;
varying vec3 v_seen;

void main()
{
    vec3 normal = normalize(v_normal);
    vec3 ray = reflect(normalize(v_seen), normal);
    vec3 at = vec3(0.5 + 0.5 * ray.xy * inversesqrt(max(2.0 * ray.z + 2.0, 0.05)), 1.0);
    vec3 mirrored = picture_at(vec2(dot(u_picture_u, at), dot(u_picture_v, at)));

    float facing = dot(ray, vec3(-0.48, 0.64, 0.6));
    float glint = smoothstep(0.965, 0.995, facing);
    float rim = 1.0 - normal.z;
    gl_FragColor = vec4(mirrored * (0.95 + 0.25 * facing) + glint * 0.8 + 0.25 * rim * rim * rim, 1.0);
}
