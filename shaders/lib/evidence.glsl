// What motion/weigh.frag found out about a cell. The first three say how much likelier its vector
// is than stillness, as a logarithm.
struct evidence {
    float own;      // by the cell's pattern
    float around;   // by that and a margin
    float by_shade; // by its mean brightness, which counts only while the light is steady
    float change;    // 0 if its brightness is unchanged, 1 if not, and 2 if nothing explains it
    float detail;   // how well motion could be measured there, from 0 to 1
};

uniform sampler2D u_evidence;

vec4 pack_evidence(evidence e)
{
    float shade = floor(clamp(e.by_shade, 0.0, 15.0) * 4.0) * 4.0 + e.change;
    return vec4(vec2(e.own, e.around) / 64.0 + 0.5, shade / 255.0, e.detail);
}

evidence evidence_at(vec2 at)
{
    vec4 texel = texture2D(u_evidence, at);
    return evidence((texel.r - 0.5) * 64.0, (texel.g - 0.5) * 64.0, texel.b * 16.0,
                    mod(floor(texel.b * 255.0 + 0.5), 4.0), texel.a);
}
