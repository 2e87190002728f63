// Survey the whole frame. The left texel is its global motion. The right one has 1 in .r if the
// frame is a cut, and in .g if the camera itself is moving.
precision highp float;

#include "lib/evidence.glsl"
#include "lib/vector.glsl"

uniform sampler2D u_vectors;

void main()
{
    vec3 moving = vec3(0.0);
    float still = 0.0, changed = 0.0;
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 8; x++) {
            vec2 at = (vec2(x, y) + vec2(0.53, 0.5)) / vec2(8.0, 5.0);
            evidence e = evidence_at(at);
            float moves = step(8.0, e.around);
            moving += vec3(unpack_vector(texture2D(u_vectors, at)), 1.0) * moves;
            still += (1.0 - moves) * e.detail;
            changed += e.changed;
        }
    bool cut = changed > 14.0;
    bool panning = !cut && moving.z > 12.0 && moving.z > 3.0 * still;
    gl_FragColor = gl_FragCoord.x < 1.0 ? pack_vector(panning ? moving.xy / moving.z : vec2(0.0))
                                        : vec4(cut, panning, 0.0, 0.0);
}
