/* The ladder's seasons and pairings. */
#pragma once

#include "engine/match.h"
#include "ledger/ledger.h"
#include "model/season.h"

enum { NEWEST_SEASON = 0 };

/* Returns a season whose id is 0 if there is no such season. Call season_clear on the result even
 * after a failure. */
Season ledger_find_season(Ledger *ledger, gint64 id);

typedef struct {
    gint64 last_tournament_at; /* 0 if there has been none */
    int failing_refreshes;
} LadderHealth;

LadderHealth ledger_ladder_health(Ledger *ledger);

/* A row of the table `pairings`. `outcomes` is valid only during the call to `visit`. */
typedef struct {
    gint64 low, high;
    const char *outcomes;
    gint64 margin;
} PairingRow;

/* Visits a season's pairings in order. If `source` is not 0, visits only that source's pairings. */
void ledger_visit_pairings(Ledger *ledger, gint64 season, gint64 source,
                           void (*visit)(void *context, const PairingRow *row), void *context);

/* Visits the pairs of sources that the ladder must not pair, because the same person submitted
 * both. Only `low` and `high` are set in the rows. */
void ledger_visit_related(Ledger *ledger, void (*visit)(void *context, const PairingRow *row),
                          void *context);

typedef struct {
    gint64 sources[SIDES];
    gint64 rule_set;
    int revision;
    gint64 least_seed, most_seed;
    bool for_ladder; /* The ladder seeds the bots' `random` module differently from an event. */
} MatchSearch;

typedef struct {
    gint64 seed;
    Winner winner;
    double margin; /* Side A's HP minus side B's. */
} KnownMatch;

/* Fills an array of KnownMatch with the recorded matches whose results a contest may reuse. They
 * are ordered by seed, and then oldest first. */
void ledger_known_matches(Ledger *ledger, const MatchSearch *search, GArray *matches);

/* Call the remaining functions inside a transaction. ledger_add_season ends the previous season and
 * records who played in it. */
void ledger_add_season(Ledger *ledger, const Rules *rules, const GArray *seeds);
void ledger_drop_related_pairings(Ledger *ledger);
void ledger_mark_season(Ledger *ledger, bool unfinished);
void ledger_note_tournament(Ledger *ledger, gint64 season);
void ledger_add_pairing(Ledger *ledger, gint64 season, gint64 low, gint64 high, int slots);

/* Stores a match's result in one slot of its pairing. `match->outcomes` is the single outcome
 * letter for that slot. A slot that already has a result is left unchanged. */
void ledger_count_match(Ledger *ledger, gint64 season, const PairingRow *match, int slot);
