/* Describes the page's controls, from the option table. */
#pragma once

#include "tune/session.h"

/* The gestures, the looks and every live setting: the piece's own, or with `gesture` not NULL, that
 * gesture's. */
cJSON *controls_describe(const struct session *session, const struct gesture *gesture);
