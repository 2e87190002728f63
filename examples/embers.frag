// Whatever moves glows, and the glow drifts upward as it cools.

uniform vec3 glow; // #ff7a1a: the colour of the embers
uniform float cooling; // 0.02 (0.005 to 0.2): how much heat is lost each frame

void mainImage(out vec4 colour, in vec2 pixel)
{
    vec2 uv = pixel / iResolution.xy;

    // iChannel2 is the motion field. This gives the vector in pixels a frame.
    vec2 motion = (texture2D(iChannel2, uv).rg * 255.0 - 128.0) / 2.0;

    // iChannel1 is this look's own last output. Alpha is never shown, so the heat is kept there.
    // It has 256 levels, where a multiplied fade would stall, so the cooling is subtracted.
    float heat = texture2D(iChannel1, uv - vec2(0.0, 0.004)).a - cooling;
    heat = max(heat, smoothstep(0.5, 8.0, length(motion)));

    vec3 room = texture2D(iChannel0, uv).rgb;
    colour = vec4(room * 0.45 + glow * heat * (0.5 + room.g), heat);
}
