// A Gaussian blur.

uniform float radius; // 8 (0 to 300) px: its standard deviation
uniform sampler2D iSoft; // radius

void mainImage(out vec4 colour, in vec2 pixel)
{
    colour = vec4(texture2D(iSoft, iUV).rgb, 1.0);
}
