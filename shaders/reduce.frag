// Shrink a picture: four filtered taps cover a texel.
precision highp float;

#include "lib/picture.glsl"

uniform vec2 u_across; // a quarter of a target texel, in the picture's coordinates
uniform vec2 u_down;

#ifdef LUMA
#define TAP(at) vec3(luma_at(at))
#else
#define TAP(at) stored_at(at)
#endif

void main()
{
    vec2 top = v_picture - u_down, bottom = v_picture + u_down;
    vec3 mean = 0.25 * (TAP(top - u_across) + TAP(top + u_across) + TAP(bottom - u_across) +
                        TAP(bottom + u_across));
#ifndef LUMA
    mean = converted(mean);
#endif
    gl_FragColor = vec4(mean, 1.0);
}
