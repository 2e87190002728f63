// Mosh: drag the last picture and add the residual.
//
// The history is Y, Cb, Cr. Its alpha is the encoder's memory, dragged along with each pixel, which
// saves reading the pixel's neighbours or a second picture:
//   edges  the camera detail that the pixel already carries
//   CODEC  the camera's brightness as a decoder with the right keyframe would have it
precision highp float;

#include "lib/blocks.glsl"
#include "lib/encoder.glsl"

uniform sampler2D u_history;
uniform sampler2D u_coarse; // CODEC: the residual that is made at low resolution
uniform float u_quant;      // steps from black to white
uniform float u_step;       // one of them
uniform float u_gain;       // the same, times the residual's gain
uniform vec3 u_coarse_gain;
uniform float u_clean;

void main()
{
    vec4 block = block_at(v_uv);
    vec4 pixel = texture2D(u_history, block_source(block, v_uv));
    float seen = encoder_view();

#ifdef CODEC
    float steps = floor((seen - pixel.a) * u_quant + 0.5);
    pixel.rgb += (texture2D(u_coarse, v_uv).rgb - MIDDLE) * u_coarse_gain * block.b;
    pixel.r += steps * u_gain * block.b;
    // A skipped block's change is dropped for good, as the keyframe at a cut is.
    pixel.a = block.b > 0.0 ? pixel.a + steps * u_step : seen;
#else
    // Detail replaces what the pixel carries, so it never builds up. Faint detail gets no say, so
    // a plain wall never erodes the old picture.
    float carried = pixel.a - MIDDLE;
    float missing = abs(seen) > 0.5 * abs(carried) ? seen - carried : 0.0;
    pixel.ra += floor(missing * u_quant + 0.5) * u_gain * block.b;
#endif

#ifdef RECOVER
    pixel = mix(pixel, vec4(picture_at(v_picture), encoder_memory(seen)), max(u_clean, block.a));
#endif
    gl_FragColor = pixel;
}
