/* Where a seed places the bots. It must never change: docs/rules.md gives the method. */
#pragma once

#include "engine/tick.h"

#include <stdint.h>

/* The largest whole number that JSON readers hold exactly. */
#define SEED_MAX ((INT64_C(1) << 53) - 1)

World start_from_seed(const Rules *rules, int64_t seed);

/* The next output of the SplitMix64 generator. */
uint64_t splitmix64(uint64_t *state);

/* The next output's top 53 bits, as a number in [0, 1). */
double splitmix64_unit(uint64_t *state);
