/* Points and turns in three dimensions: x right, y up, z towards the eye. */
#pragma once

#include <math.h>

#define TURN 6.2831853f

struct vec3 {
    float x, y, z;
};

/* Where a turn takes each axis, which is also a GLSL mat3's layout. */
struct turn {
    struct vec3 x, y, z;
};

static inline struct vec3 vec3_plus(struct vec3 a, struct vec3 b, float times)
{
    return (struct vec3){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static inline struct vec3 turned(struct turn t, struct vec3 v)
{
    return vec3_plus(vec3_plus(vec3_plus((struct vec3){}, t.x, v.x), t.y, v.y), t.z, v.z);
}

/* First `inner`, then `outer`. */
static inline struct turn turn_after(struct turn outer, struct turn inner)
{
    return (struct turn){turned(outer, inner.x), turned(outer, inner.y), turned(outer, inner.z)};
}

/* About the upright axis, then tipped towards the eye. Both are in whole turns. */
static inline struct turn turn_of(float yaw, float pitch)
{
    float cy = cosf(yaw * TURN), sy = sinf(yaw * TURN), cp = cosf(pitch * TURN),
          sp = sinf(pitch * TURN);
    return (struct turn){{cy, sy * sp, -sy * cp}, {0, cp, sp}, {sy, -cy * sp, cy * cp}};
}
