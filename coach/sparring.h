/* Scripted opponents for `check`. They need no worker, so both workers can run the bot being
 * checked. */
#pragma once

#include "engine/match.h"

#include <stdint.h>

typedef enum {
    STYLE_CHARGE,
    STYLE_SHOOT,
    STYLE_STAND,
    STYLE_CIRCLE,
    STYLE_ERRATIC,
    STYLE_FLEE,
    STYLE_COUNT
} Style;

Action sparring_action(Style style, const Rules *rules, const State *state, uint64_t *random);
