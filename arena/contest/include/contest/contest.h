/* A contest is a set of bots, the seeds and rules that they play under, and their results. The
 * ladder and each event are contests. This folder decides which bots meet, schedules the matches
 * that are still missing, and turns the results into ratings and standings. */
#pragma once

#include "engine/match.h"
#include "ledger/ledger.h"
#include "model/entrant.h"
#include "model/event.h"
#include "model/season.h"

/* The results between two entrants. This mirrors a row of the ledger's `pairings` table, but `low`
 * and `high` are indexes of entrants instead of source ids. */
typedef struct {
    guint low, high;
    gint64 margin;
    gsize outcomes;      /* the offset of this pairing's letters in the contest's `outcomes` */
    double exact_margin; /* the unrounded HP margin of the matches added since loading */
} Pairing;

typedef struct {
    Ledger *ledger;
    gint64 season; /* 0 for an event, and for a ladder that has not begun */
    char *secret;  /* the ladder derives its bots' `random` seeds from this; NULL for an event */
    Rules rules;
    gint64 rule_set;
    GArray *seeds;    /* an array of gint64, in ascending order */
    GArray *entrants; /* an array of Entrant, in ascending order of source id */
    GArray *pairings; /* an array of Pairing */
    GString *outcomes;
    GHashTable *pairing_index; /* built when first needed */
    GHashTable *related;       /* the pairs that must not meet; read when first needed */
} Contest;

/* Takes ownership of `entrants`, which must be sorted by source id, and copies the season. */
Contest *contest_new(Ledger *ledger, const Season *season, GArray *entrants);

/* Like contest_new, but uses an event's rules and seeds. The entrants may be in any order. */
Contest *contest_of_event(Ledger *ledger, const Event *event, GArray *entrants);

void contest_free(Contest *contest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contest, contest_free)

Entrant *contest_entrant(const Contest *contest, guint index);
Pairing *contest_pairing(const Contest *contest, guint index);

/* Returns the index of the entrant with this source id, or -1. */
int contest_find_entrant(const Contest *contest, gint64 source);

/* Returns the number of slots in a pairing. A slot is one match, and each seed is played from both
 * sides. */
int contest_slots(const Contest *contest);

/* Returns a pairing's outcomes, one letter per slot: 'w', 'd' or 'l' if the `low` entrant won, drew
 * or lost, or '.' if the match is unplayed. The letters are not NUL-terminated, and adding a
 * pairing may invalidate the pointer. */
char *contest_outcomes(const Contest *contest, const Pairing *pairing);

/* Returns a match's outcome letter. `low_side` is the side that the pairing's `low` entrant
 * played. */
char contest_letter(Winner winner, int low_side);

/* Adds a pairing, which must not be in the contest yet. If `outcomes` is NULL, all of its matches
 * are unplayed. */
void contest_append(Contest *contest, guint low, guint high, const char *outcomes, gint64 margin);

/* Returns whether two entrants may be paired. An entrant cannot meet itself, and on the ladder it
 * cannot meet another entrant that the same person submitted. */
bool contest_may_pair(Contest *contest, guint one, guint other);

/* Pairs two entrants unless they are already paired, and returns the pairing's index. */
guint contest_pair(Contest *contest, guint one, guint other);
bool contest_has_paired(Contest *contest, guint one, guint other);
void contest_pair_all(Contest *contest);
