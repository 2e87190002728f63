// A Gaussian blur along one axis.
precision highp float;

uniform sampler2D u_source;
uniform vec3 u_weights;
uniform vec4 u_offsets;
varying vec2 v_uv;

vec3 pair(vec2 offset)
{
    return texture2D(u_source, v_uv - offset).rgb + texture2D(u_source, v_uv + offset).rgb;
}

void main()
{
    gl_FragColor = vec4(texture2D(u_source, v_uv).rgb * u_weights.x +
                        pair(u_offsets.xy) * u_weights.y + pair(u_offsets.zw) * u_weights.z, 1.0);
}
