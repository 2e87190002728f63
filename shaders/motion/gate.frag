// Keep a vector only where the cell, the neighbours that agree with it and the last frame together
// outweigh the noise. Everything else is exactly zero.
precision highp float;

#include "lib/evidence.glsl"
#include "lib/match.glsl"

uniform sampler2D u_last, u_survey;
uniform float u_gate;

vec2 vector;
float tolerance, support, steady;
vec3 mean;

float agreement(vec2 other)
{
    return max(0.0, 1.0 - length(other - vector) * tolerance);
}

void ask(vec2 offset)
{
    vec2 at = (gl_FragCoord.xy + after(support + mean.x + mean.y + mean.z) + offset) * u_cell;
    vec2 other = unpack_vector(texture2D(u_vectors, at));
    evidence e = evidence_at(at);
    float agrees = agreement(other), near = 2.0 / (1.0 + dot(offset, offset));
    support += near * mix(-0.5, clamp(e.own + steady * e.by_shade, -4.0, 4.0), agrees);
    mean += vec3(other, 1.0) * near * agrees * agrees * (0.05 + e.detail * e.detail);
}

void main()
{
    vector = vector_of(gl_FragCoord.xy);
    tolerance = 1.0 / (2.0 + 0.5 * length(vector));
    support = 0.0;
    vec3 frame = texture2D(u_survey, vec2(0.75)).rgb;
    steady = frame.b * 0.5;
    mean = vec3(0.0);
#define ASK(x, y) ask(vec2(x, y));
    FOR_5X5(ASK)

    vec2 at = gl_FragCoord.xy * u_cell, last = unpack_vector(texture2D(u_last, upstream(at, vector)));
    float memory = dot(last, last) > 0.0 ? 10.0 * agreement(last) : 0.0;
    evidence here = evidence_at(at);
    float odds = (here.own + steady * here.by_shade) + 0.5 * support + memory;
    gl_FragColor = pack_vector(odds > 7.0 * u_gate - 7.0 * frame.g ? mean.xy / mean.z : vec2(0.0));
}
