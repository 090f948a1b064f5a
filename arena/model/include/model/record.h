/* How a bot did in some matches. */
#pragma once

#include <glib.h>

typedef struct {
    gint64 wins, draws, losses;
    double hp_margin; /* the mean of own HP less the opponent's, to a tenth */
} Record;

static inline gint64 record_matches(const Record *record) {
    return record->wins + record->draws + record->losses;
}
