/* Some bots, the seeds and rules that they meet under, and their results: the ladder, or an event.
 */
#pragma once

#include "engine/match.h"
#include "ledger/ledger.h"
#include "model/entrant.h"
#include "model/event.h"
#include "model/season.h"

/* As in the ledger's table `pairings`, but with entrants for sources. */
typedef struct {
    guint low, high;
    gint64 margin;
    gsize outcomes;      /* where its letters start in the contest's */
    double exact_margin; /* of the matches that this run has counted, in HP and not rounded */
} Pairing;

typedef struct {
    Ledger *ledger;
    gint64 season; /* 0 for an event, and for a ladder that has not begun */
    char *secret;  /* from which a ladder seeds its bots' `random`; NULL for an event */
    Rules rules;
    gint64 rule_set;
    GArray *seeds;    /* of gint64, rising */
    GArray *entrants; /* of Entrant, by rising source */
    GArray *pairings; /* of Pairing */
    GString *outcomes;
    GHashTable *pairing_index; /* built when first needed */
    GHashTable *related;       /* the pairs that must not meet; read when first needed */
} Contest;

/* Takes over the entrants, which must be in order of source, and copies the season. */
Contest *contest_new(Ledger *ledger, const Season *season, GArray *entrants);

/* The same, on an event's rules and seeds, and with the entrants in any order. */
Contest *contest_of_event(Ledger *ledger, const Event *event, GArray *entrants);

void contest_free(Contest *contest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contest, contest_free)

Entrant *contest_entrant(const Contest *contest, guint index);
Pairing *contest_pairing(const Contest *contest, guint index);

/* The entrant with this source, or -1. */
int contest_find_entrant(const Contest *contest, gint64 source);

/* How many matches a pairing has, each in its slot: each seed from both sides. */
int contest_slots(const Contest *contest);

/* A pairing's letters, which no NUL ends. Adding a pairing may move them. */
char *contest_outcomes(const Contest *contest, const Pairing *pairing);

/* A match's letter, given the side that the pairing's lower entrant had. */
char contest_letter(Winner winner, int low_side);

/* Adds a pairing that the contest does not have, with these letters or, for NULL, all unplayed. */
void contest_append(Contest *contest, guint low, guint high, const char *outcomes, gint64 margin);

/* False for one entrant twice, and on the ladder for two that one person has entered. */
bool contest_may_pair(Contest *contest, guint one, guint other);

/* Makes sure that two entrants are paired, and gives the pairing's index. */
guint contest_pair(Contest *contest, guint one, guint other);
bool contest_has_paired(Contest *contest, guint one, guint other);
void contest_pair_all(Contest *contest);
