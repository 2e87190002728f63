// The room, mirrored in a turning teapot.

// This draws the backdrop. The teapot is geometry, which the program adds with these parameters.
uniform float size; // 1 (0.3 to 2): of the teapot
uniform float turn_s; // 24 (2 to 600) s: the time of one turn
uniform float backdrop; // 0.3 (0 to 1): how brightly the room shows behind it
uniform float blur; // 24 (8 to 100) px: how soft that is
uniform sampler2D iSoft; // blur

void mainImage(out vec4 colour, in vec2 pixel)
{
    colour = vec4(texture2D(iSoft, iUV).rgb * backdrop, 1.0);
}
