#pragma once

#include "support/error.h"

bool gzip_has_magic(GBytes *bytes);

/* Stops as soon as the result would pass `limit`. */
GBytes *gzip_inflate(GBytes *bytes, gsize limit, GError **error);
