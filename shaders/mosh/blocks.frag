// Decide each block's vector and damage.
//
// .rg  the offset in whole steps, about 128
// .b   the weight of the residual: 0 in a skipped block
// .a   1 in a healed block
precision highp float;

#include "lib/noise.glsl"
#include "lib/vector.glsl"

uniform sampler2D u_field;
uniform sampler2D u_global;
uniform vec2 u_cell;   // of the field, as a share of the picture
uniform vec2 u_block;  // likewise
uniform vec2 u_extent; // the picture, in halves of its shorter side
uniform vec2 u_press_salt, u_frame_salt, u_last_frame_salt;

uniform vec2 u_gain, u_offset;
uniform vec4 u_push; // radial, rotation, shear, jitter
uniform float u_parallax, u_everywhere, u_strength;

uniform float u_blockiness, u_precision, u_skip, u_mismatch, u_spread, u_healed;
uniform float u_steps; // to a pixel of a 720-line picture
uniform float u_dither;

uniform float u_lost_density, u_lost_layers, u_lost_clock, u_lost_variance;
uniform vec2 u_lost_cells, u_lost_stretch;

vec2 field_at(vec2 at)
{
    return unpack_vector(texture2D(u_field, at));
}

// Each cell of a layer's grid holds one rectangle at a time, on a clock of its own, for a short
// part of each tick. Layers overlap into the ragged shapes that lost packets leave.
float lost_in(float layer, vec2 at)
{
    vec2 place = at * u_lost_cells * (1.0 + 1.6 * layer);
    vec2 cell = floor(place) + u_press_salt + layer * 31.0;
    float clock = u_lost_clock + random_at(cell).x;
    cell += floor(clock) * vec2(37.0, 59.0);
    vec4 shape = random_at(cell + 17.0), fate = random_at(cell + 83.0);

    vec2 reach = (0.05 + shape.zw * vec2(0.45, 0.26) * u_lost_variance) * u_lost_stretch;
    vec2 inside = step(abs(fract(place) - 0.2 - 0.6 * shape.xy), reach);
    bool alive = fate.x < u_lost_density && fract(clock) < 0.12 + 0.45 * fate.y;
    return alive && layer < u_lost_layers ? inside.x * inside.y : 0.0;
}

// Each frame's jitter takes back the last one's, so a block trembles and does not wander.
vec2 push_at(vec2 at, vec2 block)
{
    vec2 outward = (at - 0.5) * u_extent;
    vec2 jitter = random_at(block + u_frame_salt).xy - random_at(block + u_last_frame_salt).xy;
    return u_offset + u_push.x * outward + u_push.y * vec2(-outward.y, outward.x) -
           vec2(u_push.z * outward.y, 0.0) + u_push.w * jitter;
}

void main()
{
    vec2 block = floor(gl_FragCoord.xy);
    vec2 at = (block + 0.5) * u_block;
    vec4 fixed_random = random_at(block + u_press_salt);

    // A mismatched block slides with a diagonal neighbour's motion.
    vec2 stray = fixed_random.x < u_mismatch ? sign(fixed_random.yz - 0.499) : vec2(0.0);
    vec2 global = unpack_vector(texture2D(u_global, vec2(0.25)));
    vec2 seen = mix(global, field_at(at + stray * max(u_block, u_cell)), u_parallax);

    float pushed = max(u_everywhere, smoothstep(0.25, 1.0, length(seen)));
    vec2 vector = seen * u_gain + pushed * push_at(at, block);
    float coded = mix(1.0, step(u_skip, length(vector)), u_blockiness);
    vector *= u_strength;
    vector = mix(vector, floor(vector * u_precision + 0.5) / u_precision, u_blockiness);

    float lost = max(max(lost_in(0.0, at), lost_in(1.0, at)), max(lost_in(2.0, at), lost_in(3.0, at)));
    vector *= coded * (1.0 - lost * u_blockiness);

    // An encoder also sends a residual for the ground that a moving thing has just uncovered.
    vec2 beside = abs(field_at(at + vec2(u_cell.x, 0.0))) + abs(field_at(at - vec2(u_cell.x, 0.0))) +
                  abs(field_at(at + vec2(0.0, u_cell.y))) + abs(field_at(at - vec2(0.0, u_cell.y)));
    coded = max(coded, u_spread * step(max(2.0, u_skip * 4.0), beside.x + beside.y));

    // The history moves by whole pixels, so that it never blurs. All blocks round by one shared,
    // changing threshold, so a half-pixel vector moves a rigid tile on every second frame.
    vec2 steps = clamp(floor(vector * u_steps + u_dither), -127.0, 127.0);
    gl_FragColor = vec4((steps + 128.0) / 255.0, coded, fixed_random.w < u_healed ? 1.0 : 0.0);
}
