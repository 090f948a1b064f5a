/* How a bot did in some matches. */
#pragma once

#include <stdint.h>

typedef struct {
    int64_t wins, draws, losses;
    double hp_margin; /* the mean of the bot's HP minus its opponent's, rounded to 0.1 */
} Record;

static inline int64_t record_matches(const Record *record) {
    return record->wins + record->draws + record->losses;
}
