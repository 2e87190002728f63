/* Messages, one line each, on standard error. Any thread may log. */
#pragma once

#include <syslog.h>

#include "base/util.h"

/* Drops messages less urgent than a syslog level. The default, LOG_WARNING, suits a command that
 * ends; MOSHBOX_DEBUG=1 in the environment shows everything. */
void log_set_level(int level);

void log_message(int level, const char *format, ...) PRINTF_LIKE(2);

#define log_error(...) log_message(LOG_ERR, __VA_ARGS__)
#define log_warning(...) log_message(LOG_WARNING, __VA_ARGS__)
#define log_info(...) log_message(LOG_INFO, __VA_ARGS__)
#define log_debug(...) log_message(LOG_DEBUG, __VA_ARGS__)
