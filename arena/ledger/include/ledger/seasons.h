/* The ladder's seasons and pairings. */
#pragma once

#include "engine/match.h"
#include "ledger/ledger.h"
#include "model/season.h"

enum { NEWEST_SEASON = 0 };

/* Its id is 0 if there is no such season. Clear it even after a failure. */
Season ledger_find_season(Ledger *ledger, gint64 id);

typedef struct {
    gint64 last_tournament_at; /* 0 if there has been none */
    int failing_refreshes;
} LadderHealth;

LadderHealth ledger_ladder_health(Ledger *ledger);

/* A row of the table `pairings`. The text lasts only for the visit. */
typedef struct {
    gint64 low, high;
    const char *outcomes;
    gint64 margin;
} PairingRow;

/* Visits a season's pairings in order, or with a `source` other than 0, only that one's. */
void ledger_visit_pairings(Ledger *ledger, gint64 season, gint64 source,
                           void (*visit)(void *context, const PairingRow *row), void *context);

/* Visits the pairs of sources that the ladder must not pair, because one entrant sent both. The
 * rows have only `low` and `high`. */
void ledger_visit_related(Ledger *ledger, void (*visit)(void *context, const PairingRow *row),
                          void *context);

typedef struct {
    gint64 sources[SIDES];
    gint64 rule_set;
    int revision;
    gint64 least_seed, most_seed;
    bool for_ladder; /* which seeds the bots' `random` otherwise than an event does */
} MatchSearch;

typedef struct {
    gint64 seed;
    Winner winner;
    double margin; /* A's HP less B's */
} KnownMatch;

/* Fills an array of KnownMatch with those that a contest may count, oldest first for each seed. */
void ledger_known_matches(Ledger *ledger, const MatchSearch *search, GArray *matches);

/* These belong inside a transaction. A new season ends the one before, and records its players. */
void ledger_add_season(Ledger *ledger, const Rules *rules, const GArray *seeds);
void ledger_drop_related_pairings(Ledger *ledger);
void ledger_mark_season(Ledger *ledger, bool unfinished);
void ledger_note_tournament(Ledger *ledger, gint64 season);
void ledger_add_pairing(Ledger *ledger, gint64 season, gint64 low, gint64 high, int slots);

/* `match->outcomes` is the one letter for that slot. A slot that is counted stays as it is. */
void ledger_count_match(Ledger *ledger, gint64 season, const PairingRow *match, int slot);
