#pragma once

#include "support/error.h"

GBytes *gzip_deflate(GBytes *plain);

/* Fails as soon as the decompressed data exceeds `limit` bytes. */
GBytes *gzip_inflate(GBytes *bytes, gsize limit, GError **error);
GBytes *gzip_inflate_if_packed(GBytes *bytes, gsize limit, GError **error);
