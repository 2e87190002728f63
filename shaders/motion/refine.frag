// Refine the field: each cell takes the best of its own vector, its neighbours' and the last
// frame's, and then a sub-pixel step.
precision highp float;

#include "lib/match.glsl"

uniform sampler2D u_last;
uniform float u_density; // of the grid that is read, against the one that is drawn
uniform vec2 u_reach; // to the first of four neighbours, in its cells

vec2 a, b, c, d, e, last; // the candidates

// 0 for equal vectors, and 1 for those a texel or more apart.
float apart(vec2 one, vec2 other)
{
    vec2 gap = abs(one - other);
    return min((gap.x + gap.y) / u_texel_pixels, 1.0);
}

// Tries `a`, and brings the next candidate to the front. One that its rivals disagree with has to
// match that much better.
void try_next(inout vec3 best, vec2 at)
{
    float wait = after(best.x + best.y + best.z);
    vec2 vector = a + wait;
    float dissent = apart(vector, b) + apart(vector, c) + apart(vector, d) + apart(vector, e) + apart(vector, last);
    float cost = mismatch(at + wait + after(dissent), vector) * (1.0 + dissent * 0.22);
    best = cost < best.z ? vec3(vector, cost) : best;
    a = b;
    b = c;
    c = d;
    d = e;
    e = vector;
}

vec3 vote(vec2 vector, vec2 best)
{
    return vec3(vector, 1.0) * (1.01 - apart(vector, best));
}

void main()
{
    vec2 cell = gl_FragCoord.xy, at = quad_at(cell);
    last = unpack_vector(texture2D(u_last, cell * u_cell));
    cell *= u_density;
    a = u_density < 1.0 ? last : vector_of(cell);
    b = vector_of(cell - u_reach);
    c = vector_of(cell + u_reach);
    d = vector_of(cell + vec2(u_reach.y, -u_reach.x));
    e = vector_of(cell - vec2(u_reach.y, -u_reach.x));

    vec3 best = vec3(a, 1e3);
#define TRY(x, y) try_next(best, at);
    FOR_5(TRY, 0.0)
    vec3 prior = vote(a, best.xy) + vote(b, best.xy) + vote(c, best.xy) + vote(d, best.xy) + vote(e, best.xy);
    gl_FragColor = pack_vector(refined(at + after(prior.x + prior.y + prior.z), best.xy, prior.xy / prior.z, 20.0));
}
