// A lit, mottled cube. Alpha is depth: a half at the scene's centre, and 1 far behind it.
precision highp float;

uniform sampler2D u_noise;
uniform vec3 u_paint;
uniform float u_centre;
varying vec3 v_normal;
varying vec3 v_seen;
varying vec2 v_face;

void main()
{
    float light = 0.32 + 0.75 * max(0.0, dot(v_normal, vec3(-0.45, 0.66, 0.6)));
    float rim = step(0.9, max(abs(v_face.x), abs(v_face.y)));
    float mottle = texture2D(u_noise, v_face * 0.03 + u_paint.rg).g;
    vec3 colour = mix(u_paint * (0.78 + 0.3 * mottle), vec3(1.0), 0.45 * rim) * light;
    gl_FragColor = vec4(colour, 0.5 - (v_seen.z + u_centre) / 12.0);
}
