// Show each block's vector: hue is direction, and brightness is speed.
precision highp float;

#include "lib/blocks.glsl"

uniform float u_full_speed; // in steps
uniform float u_line;       // the grid's width, as a share of a block
varying vec2 v_uv;

void main()
{
    vec2 steps = block_steps(block_at(v_uv));
    float speed = length(steps);
    // Three directions a third of a turn apart, each lighting one primary. Right is red.
    vec3 facing = steps.x * vec3(1.0, -0.5, -0.5) + steps.y * vec3(0.0, 0.866, -0.866);
    vec3 hue = clamp(0.5 + facing / max(speed, 0.001), 0.0, 1.0);
    vec3 colour = speed > 0.0 ? hue * (0.3 + 0.7 * min(speed / u_full_speed, 1.0)) : vec3(0.1);

    vec2 within = fract(v_uv * u_block_count);
    gl_FragColor = vec4(min(within.x, within.y) < u_line ? colour * 0.5 + 0.1 : colour, 1.0);
}
