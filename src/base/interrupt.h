/* Lets a command that writes a file tidy up after Ctrl-C. */
#pragma once

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP only break a blocking call and set the flag. */
void interrupt_catch(void);
bool interrupted(void);
