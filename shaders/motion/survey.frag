// Survey the whole frame. The left texel is its global motion. The right one has 1 in .r if the
// frame is a cut, in .g if the camera itself is moving, and in .b if the light is steady.
// Its .a is the sensor's noise, in sixteen grey levels, judged mostly by the quietest cells.
precision highp float;

#include "lib/evidence.glsl"
#include "lib/unroll.glsl"
#include "lib/vector.glsl"

uniform sampler2D u_vectors;

vec3 moving;
float still, changed, relit, quietness;

void visit(vec2 at)
{
    at += after(moving.x + moving.y + moving.z + still + changed + relit + quietness);
    evidence e = evidence_at(at);
    float moves = step(5.0, e.around);
    moving += vec3(unpack_vector(texture2D(u_vectors, at)), 1.0) * moves;
    still += (1.0 - moves) * e.detail;
    quietness += 1.0 / e.noise;
    changed += step(1.5, e.change);
    relit += (1.0 - moves) * step(0.5, e.change);
}

void main()
{
    moving = vec3(0.0);
    still = changed = relit = quietness = 0.0;
#define VISIT(x, y) visit(0.503 + 0.19 * vec2(x + 0.15 * y, y - 0.15 * x));
    FOR_5X5(VISIT)
    bool cut = changed > 9.0;
    bool panning = !cut && moving.z > 8.0 && moving.z > 3.0 * still;
    gl_FragColor = gl_FragCoord.x < 1.0 ? pack_vector(panning ? moving.xy / moving.z : vec2(0.0))
                                        : vec4(cut, panning, relit < 4.5, cut ? 0.0 : sqrt(25.0 / quietness) / 16.0);
}
