// Settle the field: drop specks with no sure motion near them, and fill the plain parts of a moving
// thing from around. If the camera moves, what cannot be measured takes the global motion.
precision highp float;

#include "lib/evidence.glsl"
#include "lib/match.glsl"

uniform sampler2D u_last, u_survey;
uniform float u_gate;

vec2 vector;
float sure, crowd, steady;
vec3 mean;

void ask(vec2 ring)
{
    vec2 offset = ring * (0.5 + 0.5 * abs(ring)); // 0, 1 or 3 cells away
    vec2 at = (gl_FragCoord.xy + after(sure + crowd + mean.x + mean.y + mean.z) + offset) * u_cell;
    vec2 other = unpack_vector(texture2D(u_vectors, at)), gap = other - vector;
    evidence e = evidence_at(at);
    float moves = dot(other, other) > 0.0 ? 1.0 : 0.0;
    sure += moves * max(e.around + steady * e.by_shade - 14.0 * u_gate, 0.0);
    crowd += moves + (1.0 - moves) * 0.26 * clamp(e.own, -4.0, 0.0) * e.detail;
    float weight = moves * (0.5 + clamp(e.around, 0.0, 16.0)) / (dot(ring, ring) + 1.0);
    mean += vec3(other, 1.0) * weight / (dot(gap, gap) + 4.0);
}

void main()
{
    vec2 at = gl_FragCoord.xy * u_cell, own = unpack_vector(texture2D(u_vectors, at));
    vector = dot(own, own) > 0.0 ? own : unpack_vector(texture2D(u_last, at));
    steady = texture2D(u_survey, vec2(0.75)).b * 0.75;
    sure = crowd = 0.0;
    mean = vec3(0.0, 0.0, 1e-9);
#define ASK(x, y) ask(vec2(x, y));
    FOR_5X5(ASK)

    // These are fetched again, rather than kept in registers all the while.
    float wait = after(sure + crowd + mean.x + mean.y + mean.z);
    at += wait;
    own = unpack_vector(texture2D(u_vectors, at));
    vec2 last = unpack_vector(texture2D(u_last, upstream(at, vector)));
    vec2 frame = texture2D(u_survey, vec2(0.75 + wait)).rg;
    evidence here = evidence_at(at);

    float memory = dot(last, last) > 0.0 ? 1.0 : 0.0, odds = min(here.own + steady * here.by_shade, 2.0);
    bool stays = sure + 0.7 * crowd * (memory + frame.g) > 4.0 * u_gate;
    bool joins = crowd + 6.0 * memory + 1.5 * odds > 13.0 && mean.z > 1e-6;
    bool moves = dot(own, own) > 0.0 ? stays : joins;

    vec2 settled = mix(mean.xy / mean.z, own, dot(own, own) > 0.0 ? smoothstep(6.0, 20.0, here.own) : 0.0);
    vec2 unmeasured = here.own > -4.0 ? unpack_vector(texture2D(u_survey, vec2(0.25 + wait))) : vec2(0.0);
    gl_FragColor = pack_vector(frame.r > 0.5 ? vec2(0.0) : moves ? settled : unmeasured);
}
