// One round of depth-of-field blur.
precision highp float;

uniform sampler2D u_source;
uniform vec4 u_arms;
varying vec2 v_uv;

// A sharp point has no weight, so it leaves no halo.
vec4 weighed(vec2 offset)
{
    vec4 point = texture2D(u_source, v_uv + offset);
    return vec4(point.rgb * point.a, point.a);
}

void main()
{
    vec4 here = texture2D(u_source, v_uv);
    vec4 arms = u_arms * here.a;
    vec4 sum = vec4(here.rgb, 1.0) * 0.5 + weighed(arms.xy) + weighed(-arms.xy) + weighed(arms.zw) +
               weighed(-arms.zw);
    // Dividing by the weight that is really there leaves no dark fringe.
    gl_FragColor = vec4(sum.rgb / sum.a, here.a);
}
