// Take each cell's best row of the search, and refine it one level down.
precision highp float;

#include "lib/match.glsl"

vec3 cheaper(vec3 best, float row)
{
    vec3 tried = texture2D(u_vectors, vec2(gl_FragCoord.x, gl_FragCoord.y * 9.0 + row) * u_vector_texel).rgb;
    return tried.z < best.z ? tried : best;
}

void main()
{
    vec3 best = vec3(2.0);
#define TRY(row, unused) best = cheaper(best, row);
    FOR_9(TRY, 0.0)
    vec2 vector = floor(best.xy * 255.0 - 127.5) * 2.0 * u_texel_pixels;
    gl_FragColor = pack_vector(refined(quad_at(gl_FragCoord.xy), vector, vector, 1.0));
}
