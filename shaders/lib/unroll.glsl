// Loops, written out: a Pi's compilers unroll few of them.
//
// Given the chance, those compilers start every fetch before using any, and run out of registers.
// Adding after() of a row's sums to the next row's coordinates makes them finish one row first.

uniform float u_zero; // never set

float after(float sums)
{
    return sums * u_zero;
}

#define FOR_3(DO, y) DO(-1.0, y) DO(0.0, y) DO(1.0, y)
#define FOR_4(DO, y) DO(-1.5, y) DO(-0.5, y) DO(0.5, y) DO(1.5, y)
#define FOR_5(DO, y) DO(-2.0, y) FOR_3(DO, y) DO(2.0, y)
#define FOR_9(DO, y) DO(-4.0, y) DO(-3.0, y) FOR_5(DO, y) DO(3.0, y) DO(4.0, y)

#define FOR_3X3(DO, THEN) FOR_3(DO, -1.0) THEN FOR_3(DO, 0.0) THEN FOR_3(DO, 1.0)
#define FOR_4X4(DO, THEN) FOR_4(DO, -1.5) THEN FOR_4(DO, -0.5) THEN FOR_4(DO, 0.5) THEN FOR_4(DO, 1.5)
#define FOR_5X5(DO) FOR_5(DO, -2.0) FOR_5(DO, -1.0) FOR_5(DO, 0.0) FOR_5(DO, 1.0) FOR_5(DO, 2.0)
