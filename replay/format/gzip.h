#pragma once

#include "support/error.h"

GBytes *gzip_deflate(GBytes *plain);

/* Stops as soon as the result would pass `limit`. */
GBytes *gzip_inflate(GBytes *bytes, gsize limit, GError **error);
GBytes *gzip_inflate_if_packed(GBytes *bytes, gsize limit, GError **error);
