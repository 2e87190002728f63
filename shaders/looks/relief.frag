// A carving on mid grey.

uniform float depth; // 2 (0 to 16): how strongly edges stand out
uniform float offset; // 2 (0.5 to 16) px: how far the upper-left neighbour is

void mainImage(out vec4 colour, in vec2 pixel)
{
    vec2 neighbour = iUV + vec2(-offset, offset) * iScale / iResolution.xy;
    colour = vec4(vec3(0.5 + depth * (brightness() - brightness(neighbour))), 1.0);
}
