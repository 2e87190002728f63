// Refine the field: each cell takes the best of its own vector, its neighbours' and the last
// frame's, and then a sub-pixel step. DESCEND reads a grid of half the density.
precision highp float;

#include "lib/match.glsl"

uniform sampler2D u_last;
uniform vec2 u_reach; // to the first of four neighbours, in cells

vec2 a, b, c, d, e, last; // the candidates

// 0 for equal vectors, and 1 for those a texel or more apart.
float apart(vec2 one, vec2 other)
{
    vec2 gap = abs(one - other);
    return min((gap.x + gap.y) / u_texel_pixels, 1.0);
}

// A vector that its rivals disagree with has to match that much better.
void try_vector(inout vec3 best, vec2 at, vec2 vector)
{
    float wait = after(best.x + best.y + best.z);
    vector += wait;
    float dissent = apart(vector, a) + apart(vector, b) + apart(vector, c) + apart(vector, d) +
                    apart(vector, e) + apart(vector, last);
    float cost = mismatch(at + wait, vector) * (1.0 + dissent * 0.22);
    best = cost < best.z ? vec3(vector, cost) : best;
}

vec3 vote(vec2 vector, vec2 best)
{
    return vec3(vector, 1.0) * (1.01 - apart(vector, best));
}

void main()
{
    vec2 cell = gl_FragCoord.xy, at = quad_at(cell);
    last = unpack_vector(texture2D(u_last, cell * u_cell));
#ifdef DESCEND
    a = last;
    b = vector_of(0.5 * cell + vec2(-0.5, -0.5));
    c = vector_of(0.5 * cell + vec2(0.5, -0.5));
    d = vector_of(0.5 * cell + vec2(-0.5, 0.5));
    e = vector_of(0.5 * cell + vec2(0.5, 0.5));
#else
    a = vector_of(cell);
    b = vector_of(cell - u_reach);
    c = vector_of(cell + u_reach);
    d = vector_of(cell + vec2(u_reach.y, -u_reach.x));
    e = vector_of(cell - vec2(u_reach.y, -u_reach.x));
#endif

    vec3 best = vec3(a, 1e3);
    try_vector(best, at, a);
    try_vector(best, at, b);
    try_vector(best, at, c);
    try_vector(best, at, d);
    try_vector(best, at, e);
    vec3 prior = vote(a, best.xy) + vote(b, best.xy) + vote(c, best.xy) + vote(d, best.xy) + vote(e, best.xy);
    gl_FragColor = pack_vector(refined(at + after(prior.x + prior.y + prior.z), best.xy, prior.xy / prior.z, 20.0));
}
