// Copy a picture, converting its colour.
precision highp float;

#include "lib/picture.glsl"

void main()
{
    gl_FragColor = vec4(picture_at(v_picture), 1.0);
}
