/* What the computer says about itself. Each fact may be missing. */
#pragma once

#include "base/util.h"

enum { BOARD_NAME_CAPACITY = 96 };

void board_name(char name[BOARD_NAME_CAPACITY]);

/* NAN if unknown. */
float board_temperature_c(void);

/* True for about two seconds after the supply has dipped. */
bool board_under_voltage(void);

/* Whether the date comes from the network or from a clock with a battery. */
bool board_clock_is_trusted(void);

/* A line of /proc/meminfo, such as "CmaTotal"; negative if there is none. */
long board_memory_mb(const char *key);
