// Loops, written out: the Pi 4's compiler unrolls few, and cannot overlap the fetches of the rest.

#define FOR_3(DO, y) DO(-1.0, y) DO(0.0, y) DO(1.0, y)
#define FOR_4(DO, y) DO(-1.5, y) DO(-0.5, y) DO(0.5, y) DO(1.5, y)
#define FOR_5(DO, y) DO(-2.0, y) FOR_3(DO, y) DO(2.0, y)
#define FOR_9(DO, y) DO(-4.0, y) DO(-3.0, y) FOR_5(DO, y) DO(3.0, y) DO(4.0, y)

#define FOR_3X3(DO) FOR_3(DO, -1.0) FOR_3(DO, 0.0) FOR_3(DO, 1.0)
#define FOR_4X4(DO) FOR_4(DO, -1.5) FOR_4(DO, -0.5) FOR_4(DO, 0.5) FOR_4(DO, 1.5)
#define FOR_5X5(DO) FOR_5(DO, -2.0) FOR_5(DO, -1.0) FOR_5(DO, 0.0) FOR_5(DO, 1.0) FOR_5(DO, 2.0)
