/* The recent matches that are most worth watching. */
#pragma once

#include "pages/visit.h"

/* Returns a card (see match_card) for each chosen match. The card's `highlight` says why the match
 * was chosen: Close, Upset or Decisive. */
json_t *highlights(const Visit *visit);
