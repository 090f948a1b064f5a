/* The recent matches that are most worth watching. */
#pragma once

#include "pages/visit.h"

/* Their cards, the best first, each with why it was chosen. */
json_t *highlights(const Visit *visit);
