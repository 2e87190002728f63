// The picture on a wall of round paper lanterns.

uniform float rows; // 8 (1 to 64)
uniform float columns; // 16 (1 to 128)
uniform float ribs; // 0.25 (0 to 1): how deep the ribs of the paper are
uniform float shine; // 0.5 (0 to 2): the strength of the highlight

const vec3 LIGHT = vec3(-0.42, 0.5, 0.76);
const vec3 HALFWAY = vec3(-0.224, 0.266, 0.938); // between the light and the eye

void mainImage(out vec4 colour, in vec2 pixel)
{
    vec2 p = fract(iUV * vec2(columns, rows)) * 2.06 - 1.03;
    float height = max(1.0 - dot(p, p), 0.0);
    vec3 normal = vec3(p.x, p.y + ribs * (2.0 * abs(fract(p.y * 4.0) - 0.5) - 0.5), sqrt(height));

    float diffuse = 0.45 + 0.9 * max(dot(normal, LIGHT), 0.0);
    float glint = clamp(dot(normal, HALFWAY) * 14.0 - 13.0, 0.0, 1.0);
    colour = vec4((camera() * diffuse + shine * glint * glint) * min(height * 12.0, 1.0), 1.0);
}
