/* Tells the artist how to reach the page. Its address is the one line on standard output. */
#pragma once

#include "tune/http.h"

void invite(const struct http *http, bool lan);
