// What every look may use. docs/looks.md describes it. As on Shadertoy, y runs upward.
precision highp float;

#include "lib/picture.glsl"

uniform vec3 iResolution;
uniform float iTime;
uniform int iFrame;
uniform float iStrength;
uniform float iScale;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
uniform vec3 u_picture_u, u_picture_v;
uniform vec2 u_luma_range;
varying vec2 v_uv;

#define iUV v_uv
#define texture texture2D

vec2 picture_place(vec2 uv)
{
    return vec2(dot(u_picture_u, vec3(uv, 1.0)), dot(u_picture_v, vec3(uv, 1.0)));
}

vec3 camera()
{
    return picture_at(v_picture);
}

vec3 camera(vec2 uv)
{
    return picture_at(picture_place(uv));
}

float brightness()
{
    return luma_at(v_picture) * u_luma_range.x + u_luma_range.y;
}

float brightness(vec2 uv)
{
    return luma_at(picture_place(uv)) * u_luma_range.x + u_luma_range.y;
}

#ifdef LOOK
void mainImage(out vec4 colour, in vec2 pixel);

void main()
{
    vec4 colour = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(colour, gl_FragCoord.xy);
    gl_FragColor = colour;
}
#endif
