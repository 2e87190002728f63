// Reads what mosh/blocks.frag decided. SOFT allows for blockiness below 1, and for soften.

uniform sampler2D u_blocks;
uniform vec2 u_block_count, u_block_span, u_block_texel, u_block_step;
uniform vec4 u_block_shift;
uniform float u_blockiness;

vec4 block_at(vec2 at)
{
#ifdef SOFT
    vec2 place = at * u_block_count;
    return texture2D(u_blocks, mix(place, floor(place) + 0.5, u_blockiness) * u_block_texel);
#else
    return texture2D(u_blocks, at * u_block_span);
#endif
}

vec2 block_steps(vec4 block)
{
    return floor(block.rg * 255.0 - 127.5);
}

// Where this place's content was a frame ago.
vec2 block_source(vec4 block, vec2 at)
{
#ifdef SOFT
    return at - block_steps(block) * u_block_step;
#else
    return at + block.rg * u_block_shift.xy + u_block_shift.zw; // nearest sampling rounds it
#endif
}
