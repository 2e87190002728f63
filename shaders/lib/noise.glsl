// Random numbers from a texture, which are the same on every GPU.

uniform sampler2D u_noise;

// Four from 0 to just under 1, for a pair of whole numbers. They repeat every 128.
vec4 random_at(vec2 cell)
{
    return texture2D(u_noise, (cell + 0.5) / 128.0) * (255.0 / 256.0);
}
