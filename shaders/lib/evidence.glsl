// What motion/weigh.frag found out about a cell.
//
// own, around  how much likelier its vector is than stillness, as a logarithm, judged by the cell
//              alone and with a margin round it
// changed      1 if it has changed and no vector explains it
// detail       how well motion could be measured there, from 0 to 1
struct evidence {
    float own, around, changed, detail;
};

uniform sampler2D u_evidence;

vec4 pack_evidence(evidence e)
{
    return vec4(vec2(e.own, e.around) / 64.0 + 0.5, e.changed, e.detail);
}

evidence evidence_at(vec2 at)
{
    vec4 texel = texture2D(u_evidence, at);
    return evidence((texel.r - 0.5) * 64.0, (texel.g - 0.5) * 64.0, texel.b, texel.a);
}
