// Take each cell's best row of the search, and refine it one level down.
precision highp float;

#include "lib/match.glsl"

void main()
{
    vec3 best = vec3(2.0);
    for (int row = -4; row <= 4; row++) {
        vec2 place = vec2(gl_FragCoord.x, gl_FragCoord.y * 9.0 + float(row));
        vec3 tried = texture2D(u_vectors, place * u_vector_texel).rgb;
        best = tried.z < best.z ? tried : best;
    }
    vec2 vector = floor(best.xy * 255.0 - 127.5) * 2.0 * u_texel_pixels;
    gl_FragColor = pack_vector(refined(quad_at(gl_FragCoord.xy), vector, vector, 1.0));
}
