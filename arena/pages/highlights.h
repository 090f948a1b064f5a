/* The recent matches that are most worth watching. */
#pragma once

#include "pages/visit.h"

/* Returns the cards of those matches, best first. Each card says why its match was chosen. */
json_t *highlights(const Visit *visit);
