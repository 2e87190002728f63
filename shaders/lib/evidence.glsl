// What motion/weigh.frag found out about a cell. The first three say how much likelier its vector
// is than stillness, as a logarithm.
struct evidence {
    float own;      // by the cell's pattern
    float around;   // by that and a margin
    float by_shade; // by its mean brightness, which counts only while the light is steady
    float change;    // 0 if its brightness is unchanged, 1 if not, and 2 if nothing explains it
    float detail;   // how well motion could be measured there, from 0 to 1
    float noise;    // the squared error that is left, in grey levels
};

uniform sampler2D u_evidence;

vec4 pack_evidence(evidence e)
{
    float shade = floor(clamp(e.by_shade, 0.0, 15.0) * 4.0) * 4.0 + e.change;
    float grain = floor(e.detail * 15.99) * 16.0 + clamp(floor(1.5 * log2(e.noise) + 3.5), 0.0, 15.0);
    return vec4(vec2(e.own, e.around) / 64.0 + 0.5, vec2(shade, grain) / 255.0);
}

evidence evidence_at(vec2 at)
{
    vec4 texel = texture2D(u_evidence, at);
    vec2 low_bits = mod(floor(texel.ba * 255.0 + 0.5), vec2(4.0, 16.0));
    return evidence((texel.r - 0.5) * 64.0, (texel.g - 0.5) * 64.0, texel.b * 16.0, low_bits.x, texel.a,
                    exp2((low_bits.y - 3.0) / 1.5));
}
