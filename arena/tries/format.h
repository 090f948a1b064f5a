/* The file try.json. It lasts for days, so no release has to read an earlier one's. */
#pragma once

#include "tries/try.h"

char *try_to_text(const Try *try);

/* NULL if it is damaged. Its matches have no `replay` or `shown` yet. */
Try *try_parse(GBytes *text);
