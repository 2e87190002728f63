// What moves is sharp, and the rest falls away.

uniform float radius; // 20 (0 to 48) px: the widest blur
uniform float depth; // 0.45 (0 to 1): what is sharp in the demo scene, from near to far
uniform sampler2D iFocus;

void mainImage(out vec4 colour, in vec2 pixel)
{
    vec4 blurred = texture2D(iFocus, iUV);
    colour = vec4(mix(camera(), blurred.rgb, min(1.0, blurred.a * radius * 0.25)), 1.0);
}
