// Motion vectors in RGBA8: pixels of a 720-line picture a frame, x right and y down.
// Whole pixels are in .rg, signed about 128, and 256ths are in .ba. Read with GL_NEAREST.

vec2 unpack_vector(vec4 texel)
{
    vec4 bytes = floor(texel * 255.0 + 0.5);
    return bytes.rg - 128.0 + bytes.ba / 256.0;
}

vec4 pack_vector(vec2 vector)
{
    vec2 steps = floor(clamp(vector, -127.0, 127.0) * 256.0 + 0.5);
    vec2 whole = floor(steps / 256.0);
    return vec4(whole + 128.0, steps - whole * 256.0) / 255.0;
}
