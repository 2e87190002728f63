// Compares a window of this frame with the frame before, at one level of the pyramid.
// Vectors are in pixels of a 720-line picture.

#include "lib/unroll.glsl"
#include "lib/vector.glsl"

uniform sampler2D u_now, u_before, u_vectors;
uniform vec2 u_texel, u_cell, u_pixel; // as shares of the picture
uniform vec2 u_vector_texel;
uniform float u_texel_pixels;

const float LEVEL = 1.0 / 255.0;

float total(vec4 quad)
{
    return quad.x + quad.y + quad.z + quad.w;
}

// Where to fetch the quad that is centred on a cell.
vec2 quad_at(vec2 cell)
{
    return cell * u_cell - 0.5 * u_texel;
}

vec2 vector_of(vec2 cell)
{
    return unpack_vector(texture2D(u_vectors, cell * u_vector_texel));
}

// The cell that a vector comes from. Asking the last frame there, and not here, keeps the wake of a
// moving thing from sustaining itself on a plain wall.
vec2 upstream(vec2 at, vec2 vector)
{
    return at - u_cell * vector * inversesqrt(dot(vector, vector) + 1e-6);
}

// Filtering between texels averages noise away, which would make any half-texel vector look good.
// An error times this is what it would have been without that.
float fairness(vec2 vector)
{
    vec2 f = fract(vector / u_texel_pixels);
    vec2 kept = 1.0 - 1.6 * f * (1.0 - f);
    return 2.0 / (1.0 + kept.x * kept.y);
}

// The sum of a quad's differences, and of their squares.
vec2 quad_error(vec2 at, vec2 shift)
{
    vec4 d = texture2D(u_now, at) - texture2D(u_before, at - shift);
    return vec2(total(d), dot(d, d));
}

// The mean squared error over 6x6 texels, mostly ignoring a change of brightness.
float mismatch(vec2 at, vec2 vector)
{
    vec2 shift = vector * u_pixel, sums = vec2(0.0);
#define ADD_ERROR(x, y) sums += quad_error(at + 2.0 * vec2(x, y) * u_texel, shift);
    FOR_3X3(ADD_ERROR, at += after(sums.x + sums.y);)
    return (sums.y - sums.x * sums.x * (0.5 / 36.0)) / 36.0 * fairness(vector) + 0.3 * LEVEL * LEVEL;
}

// Four times a quad's slope across, its slope down, and its difference.
vec3 quad_slopes(vec2 at, vec2 shift)
{
    vec4 a = texture2D(u_now, at), b = texture2D(u_before, at - shift);
    vec4 both = a + b;
    vec2 diagonal = both.wy - both.xz;
    return vec3(diagonal.x + diagonal.y, diagonal.x - diagonal.y, total(a - b));
}

void add_slopes(inout vec3 sum, inout vec3 own, inout vec3 mixed, vec3 slopes)
{
    sum += slopes;
    own += slopes * slopes;
    mixed += slopes * slopes.yzx;
}

// One Lucas-Kanade step over 8x8 texels. Where the picture says little, as on plain cloth or along
// an edge, the result leans to `prior`, by `stiffness` times the noise that is left.
vec2 refined(vec2 at, vec2 vector, vec2 prior, float stiffness)
{
    vec2 shift = vector * u_pixel;
    vec3 sum = vec3(0.0), own = vec3(0.0), mixed = vec3(0.0);
#define ADD_SLOPES(x, y) add_slopes(sum, own, mixed, quad_slopes(at + 2.0 * vec2(x, y) * u_texel, shift));
    FOR_4X4(ADD_SLOPES, at += after(total(vec4(sum + own + mixed, 0.0)));)
    own -= sum * sum * (0.8 / 16.0);
    mixed -= sum * sum.yzx * (0.8 / 16.0);

    float pull = stiffness * (own.z / 16.0 + 4.0 * LEVEL * LEVEL);
    vec2 diagonal = own.xy + pull;
    vec2 wanted = pull * (prior - vector) / u_texel_pixels - mixed.zy;
    vec2 move = (diagonal.yx * wanted - mixed.x * wanted.yx) / (diagonal.x * diagonal.y - mixed.x * mixed.x);
    return vector + clamp(move, -1.0, 1.0) * u_texel_pixels;
}
