/* The file try.json. One without a version is of the first. */
#pragma once

#include "tries/try.h"

char *try_to_text(const Try *try);

/* NULL if it is damaged, or from a later release. Its matches have no `replay` or `shown` yet. */
Try *try_parse(GBytes *text);
