// Loops over a window. DO(x, y) is the body, and THEN comes between rows.
//
// A Pi's compilers unroll few loops, and cannot overlap the fetches of the rest, so these are written
// out. A software renderer would take seconds to compile that, so there they stay loops. Its 32
// texture units tell it apart, even when its shaders are replayed on a Pi's compiler.
#ifdef COMPILED_AT_FIRST_USE
#define LOOPED (gl_MaxTextureImageUnits >= 32)
#else
#define LOOPED false
#endif

uniform float u_zero; // never set

// Written out, every fetch would start before any was used, and the registers would run out. Adding
// this of the sums so far to the next coordinates makes the compiler finish one part first.
float after(float sums)
{
    return sums * u_zero;
}

#define LOOP(i, last) for (float i = -last; i <= last + u_zero; i++)
#define ROW_3(DO, y) DO(-1.0, y) DO(0.0, y) DO(1.0, y)
#define ROW_4(DO, y) DO(-1.5, y) DO(-0.5, y) DO(0.5, y) DO(1.5, y)
#define ROW_5(DO, y) DO(-2.0, y) ROW_3(DO, y) DO(2.0, y)
#define ROW_9(DO, y) DO(-4.0, y) DO(-3.0, y) ROW_5(DO, y) DO(3.0, y) DO(4.0, y)
#define ROWS_3(DO, THEN) ROW_3(DO, -1.0) THEN ROW_3(DO, 0.0) THEN ROW_3(DO, 1.0)
#define ROWS_4(DO, THEN) ROW_4(DO, -1.5) THEN ROW_4(DO, -0.5) THEN ROW_4(DO, 0.5) THEN ROW_4(DO, 1.5)
#define ROWS_5(DO) ROW_5(DO, -2.0) ROW_5(DO, -1.0) ROW_5(DO, 0.0) ROW_5(DO, 1.0) ROW_5(DO, 2.0)

#define FOR_5(DO, y) if (LOOPED) { LOOP(i, 2.0) { DO(i, y) } } else { ROW_5(DO, y) }
#define FOR_9(DO, y) if (LOOPED) { LOOP(i, 4.0) { DO(i, y) } } else { ROW_9(DO, y) }
#define FOR_3X3(DO, THEN) if (LOOPED) { LOOP(j, 1.0) LOOP(i, 1.0) { DO(i, j) } } else { ROWS_3(DO, THEN) }
#define FOR_4X4(DO, THEN) if (LOOPED) { LOOP(j, 1.5) LOOP(i, 1.5) { DO(i, j) } } else { ROWS_4(DO, THEN) }
#define FOR_5X5(DO) if (LOOPED) { LOOP(j, 2.0) LOOP(i, 2.0) { DO(i, j) } } else { ROWS_5(DO) }
