// A test card: a border and grid for the edges, a circle for the shape, an arrow for which way is
// up, and bars and a ramp for colour.
precision highp float;

uniform vec2 u_size;
uniform float u_scale;
varying vec2 v_uv;

void main()
{
    vec2 p = (v_uv - 0.5) * u_size / u_scale; // pixels of a 720-line picture, from the centre
    float pen = max(1.0, 0.75 / u_scale);
    vec2 grid = abs(mod(p + 30.0, 60.0) - 30.0), edge = 0.5 * u_size / u_scale - abs(p);
    vec3 colour = vec3(min(grid.x, grid.y) < pen ? 0.55 : 0.15);

    float across = (p.x + 240.0) / 480.0;
    vec3 bars = 0.75 * step(fract((floor(across * 8.0) + 0.5) / vec3(4.0, 8.0, 2.0)), vec3(0.5));
    if (abs(p.x) < 240.0 && abs(p.y) < 120.0)
        colour = p.y < 0.0 ? bars : vec3(p.y < 60.0 ? floor(across * 16.0) / 15.0 : across);

    bool arrow = p.y < -180.0 && abs(p.x) < p.y + 270.0;
    if (arrow || abs(length(p) - 330.0) < 1.5 * pen || min(edge.x, edge.y) < 3.0 * pen)
        colour = vec3(1.0);
    gl_FragColor = vec4(colour, 1.0);
}
