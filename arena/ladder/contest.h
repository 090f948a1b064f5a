/* Some bots, the seeds and rules that they meet under, and their results: the ladder, or an event.
 */
#pragma once

#include "ledger/matches.h"
#include "ledger/seasons.h"
#include "play/speed.h"

enum { MOST_SEEDS = 1000, STANDARD_SEEDS = 10 };

typedef struct {
    gint64 source; /* its id in the ledger */
    int speed;     /* its class; lanes read it while a schedule is played */
    json_t *row;   /* id, name, label, llm and source_hash */
    Bot *bot;      /* on the ladder, NULL until it has to play */
} Entrant;

/* As in the ledger's table `pairings`, but with entrants for sources. */
typedef struct {
    guint low, high;
    gint64 margin;
    gsize outcomes; /* where its letters start in the contest's */
} Pairing;

typedef struct {
    Ledger *ledger;
    gint64 season; /* 0 for an event, and for a ladder that has not begun */
    Rules rules;
    gint64 rule_set;
    GArray *seeds;    /* of gint64, rising */
    GArray *entrants; /* of Entrant, by rising source */
    GArray *pairings; /* of Pairing */
    GString *outcomes;
    GHashTable *pairing_index; /* built when first needed */
} Contest;

Contest *contest_new(Ledger *ledger);
void contest_free(Contest *contest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contest, contest_free)

Entrant *contest_entrant(const Contest *contest, guint index);
Pairing *contest_pairing(const Contest *contest, guint index);

/* The entrant with this source, or -1. */
int contest_find_entrant(const Contest *contest, gint64 source);

/* The matches of one pairing: each seed from both sides. */
int contest_slots(const Contest *contest);

/* A pairing's letters, which no NUL ends. Adding a pairing may move them. */
char *contest_outcomes(const Contest *contest, const Pairing *pairing);

/* Adds a pairing that the contest does not have, with these letters or, for NULL, all unplayed. */
void contest_append(Contest *contest, guint low, guint high, const char *outcomes, gint64 margin);

/* Makes sure that two entrants are paired, and gives the pairing's index. */
guint contest_pair(Contest *contest, guint one, guint other);
bool contest_has_paired(Contest *contest, guint one, guint other);
void contest_pair_all(Contest *contest);
