// Keep a vector only where the cell, the neighbours that agree with it and the last frame together
// outweigh the noise. Everything else is exactly zero, or the global motion if the camera moves.
precision highp float;

#include "lib/evidence.glsl"
#include "lib/match.glsl"

uniform sampler2D u_last, u_survey;
uniform float u_gate;

void main()
{
    vec2 cell = gl_FragCoord.xy, at = cell * u_cell;
    vec2 vector = vector_of(cell);
    evidence here = evidence_at(at);
    float tolerance = 1.0 / ((1.0 + K[9]) + 0.25 * length(vector));

    float support = 0.0;
    vec3 mean = vec3(0.0);
    for (int y = -2; y <= 2; y++)
        for (int x = -2; x <= 2; x++) {
            vec2 other = vector_of(cell + vec2(x, y));
            evidence e = evidence_at(at + vec2(x, y) * u_cell);
            float agreement = max(0.0, 1.0 - 0.5 * length(other - vector) * tolerance);
            float near = 2.0 / (1.0 + float(x * x + y * y));
            support += near * mix(-(0.5 + K[10]), clamp(e.own, -4.0, 4.0 + K[11]), agreement);
            mean += vec3(other, 1.0) * near * agreement * agreement * (0.05 + e.detail * e.detail);
        }
    vec2 last = unpack_vector(texture2D(u_last, at));
    bool was_moving = dot(last, last) > 0.0;
    float memory = was_moving ? (4.0 + K[12]) * max(0.0, 1.0 - 0.25 * length(last - vector) * tolerance) : 0.0;
    float odds = (1.0 + K[13]) * here.own + (0.5 + K[14]) * support + memory + K[15] * here.around;

    vec2 frame = texture2D(u_survey, vec2(0.75)).rg;
    vec2 global = unpack_vector(texture2D(u_survey, vec2(0.25)));
    vector = mix(mean.xy / mean.z, vector, K[17]);
    bool moves = odds > (10.0 + K[16]) * u_gate - 14.0 * frame.g && frame.r < 0.5;
    gl_FragColor = pack_vector(moves ? vector : global * (1.0 - step(here.own, -4.0)));
}
