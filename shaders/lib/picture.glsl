// Reads a `struct picture`. Coordinates are the texture's own: start from v_picture.

uniform sampler2D u_plane0;
uniform vec4 u_colour[3];
#ifndef NO_QUAD
varying vec2 v_picture;
#endif

#ifdef PLANAR
uniform sampler2D u_plane1;
uniform sampler2D u_plane2;

vec3 stored_at(vec2 at)
{
    return vec3(texture2D(u_plane0, at).r, texture2D(u_plane1, at).r, texture2D(u_plane2, at).r);
}

// Brightness in the picture's own range, without touching its chroma planes.
float luma_at(vec2 at)
{
    return texture2D(u_plane0, at).r;
}
#else
uniform vec3 u_luma_weights;

vec3 stored_at(vec2 at)
{
    return texture2D(u_plane0, at).rgb;
}

float luma_at(vec2 at)
{
    return dot(stored_at(at), u_luma_weights);
}
#endif

// From the picture's own colour space to the one that the pass asked for.
vec3 converted(vec3 stored)
{
    vec4 c = vec4(stored, 1.0);
    return vec3(dot(u_colour[0], c), dot(u_colour[1], c), dot(u_colour[2], c));
}

vec3 picture_at(vec2 at)
{
    return converted(stored_at(at));
}
