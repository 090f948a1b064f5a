/* How a bot did in some matches. */
#pragma once

#include <stdint.h>

typedef struct {
    int64_t wins, draws, losses;
    double hp_margin; /* the mean of own HP less the opponent's, to a tenth */
} Record;

static inline int64_t record_matches(const Record *record) {
    return record->wins + record->draws + record->losses;
}
