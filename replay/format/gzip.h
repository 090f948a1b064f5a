#pragma once

#include "support/error.h"

GBytes *gzip_compress(const char *text, gsize size);
bool gzip_has_magic(GBytes *bytes);

/* Stops as soon as the result would pass `limit`. */
GBytes *gzip_inflate(GBytes *bytes, gsize limit, GError **error);
