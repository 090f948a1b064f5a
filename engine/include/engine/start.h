/* Computes the bots' starting positions from a seed. The method, which docs/rules.md describes,
 * must never change. */
#pragma once

#include "engine/tick.h"

#include <stdint.h>

/* The largest whole number that JSON readers hold exactly. */
#define SEED_MAX ((INT64_C(1) << 53) - 1)

World start_from_seed(const Rules *rules, int64_t seed);

/* The next output of the SplitMix64 generator. */
uint64_t splitmix64(uint64_t *state);

/* Returns the top 53 bits of the generator's next output, as a number in [0, 1). */
double splitmix64_unit(uint64_t *state);
