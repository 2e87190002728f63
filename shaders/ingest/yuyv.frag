// Unpack YUYV, where one RGBA texel is two pixels.
precision highp float;

uniform sampler2D u_plane0;
uniform vec2 u_texel;
varying vec2 v_uv;

void main()
{
    // Luma is read at the texel's centre, so that filtering smooths only the chroma.
    float x = gl_FragCoord.x * 0.5;
    vec4 pair = texture2D(u_plane0, vec2((floor(x) + 0.5) * u_texel.x, v_uv.y));
    vec4 chroma = texture2D(u_plane0, v_uv);
    gl_FragColor = vec4(mix(pair.r, pair.b, step(0.5, fract(x))), chroma.ga, 1.0);
}
