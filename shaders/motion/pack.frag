// One level of the pyramid. Each texel holds a quad: its own pixel, the one to its right, and the
// two below, so that one fetch gives four samples at any offset.
precision highp float;

uniform sampler2D u_source;
uniform vec2 u_texel;
varying vec2 v_uv;

float pixel(float x, float y)
{
#ifdef FIRST
    return texture2D(u_source, v_uv + vec2(x, y) * u_texel).r;
#else
    // Halfway between quads, filtering gives a smooth 3x3 average.
    return dot(texture2D(u_source, v_uv + vec2(x, y) * u_texel), vec4(0.25));
#endif
}

void main()
{
    gl_FragColor = vec4(pixel(0.0, 0.0), pixel(1.0, 0.0), pixel(0.0, 1.0), pixel(1.0, 1.0));
}
