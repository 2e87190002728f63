// Unpack NV12.
precision highp float;

uniform sampler2D u_plane0;
uniform sampler2D u_plane1;
uniform float u_imported; // an imported pair of bytes is in .rg, an uploaded one in .ra
varying vec2 v_uv;

void main()
{
    vec4 luma = texture2D(u_plane0, v_uv);
    vec4 chroma = texture2D(u_plane1, v_uv);
    gl_FragColor = vec4(luma.r, chroma.r, mix(chroma.a, chroma.g, u_imported), 1.0);
}
