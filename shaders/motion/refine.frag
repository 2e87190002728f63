// Refine the field: each cell takes the best of its own vector, its neighbours' and the last
// frame's, and then a sub-pixel step. DESCEND reads a grid of half the density.
precision highp float;

#include "lib/match.glsl"

uniform sampler2D u_last;
uniform float u_reach;

float apart(vec2 a, vec2 b)
{
    vec2 d = abs(a - b);
    return min(d.x + d.y, (1.0 + K[4]) * u_texel_pixels);
}

void main()
{
    vec2 cell = gl_FragCoord.xy, at = quad_at(cell);
    vec2 tried[5];
    vec2 last = unpack_vector(texture2D(u_last, cell * u_cell));
#ifdef DESCEND
    tried[0] = last;
    tried[1] = vector_of(0.5 * cell + vec2(-0.5, -0.5));
    tried[2] = vector_of(0.5 * cell + vec2(0.5, -0.5));
    tried[3] = vector_of(0.5 * cell + vec2(-0.5, 0.5));
    tried[4] = vector_of(0.5 * cell + vec2(0.5, 0.5));
#else
    tried[0] = vector_of(cell);
    tried[1] = vector_of(cell + vec2(-1.0, 0.0));
    tried[2] = vector_of(cell + vec2(1.0, 0.0));
    tried[3] = vector_of(cell + vec2(0.0, -1.0));
    tried[4] = vector_of(cell + vec2(0.0, 1.0));
#endif

    vec2 best = tried[0];
    float lowest = 1e3;
    for (int i = 0; i < 5; i++) {
        float dissent = apart(tried[i], last);
        for (int j = 0; j < 5; j++)
            dissent += apart(tried[i], tried[j]);
        float cost = mismatch(at, tried[i]) * (1.0 + dissent * (0.15 + K[5]) / u_texel_pixels);
        best = cost < lowest ? tried[i] : best;
        lowest = min(lowest, cost);
    }

    vec3 prior = vec3(0.0);
    for (int i = 0; i < 5; i++)
        prior += vec3(tried[i], 1.0) * (1.01 - apart(tried[i], best) / ((1.0 + K[4]) * u_texel_pixels));
    gl_FragColor = pack_vector(refined(at, best, prior.xy / prior.z, 20.0 + K[6]));
}
