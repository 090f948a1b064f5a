/* What the operator should hear of on the way, though nothing has failed. It goes to stderr. */
#pragma once

#include <glib.h>

/* The text may hold a stranger's words. */
void notice(const char *format, ...) G_GNUC_PRINTF(1, 2);
void warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
