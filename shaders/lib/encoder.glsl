// What the residual is made from: the camera's fine detail or, for CODEC, its brightness.

#include "lib/picture.glsl"

uniform sampler2D u_soft_luma;
varying vec2 v_uv;

const float MIDDLE = 128.0 / 255.0;

float encoder_view()
{
#ifdef CODEC
    return luma_at(v_picture);
#else
    return luma_at(v_picture) - texture2D(u_soft_luma, v_uv).r;
#endif
}

// The history's alpha for a pixel that is up to date.
float encoder_memory(float view)
{
#ifdef CODEC
    return view;
#else
    return view + MIDDLE;
#endif
}
