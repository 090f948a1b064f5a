/* Hiding entrants, and erasing people. A connection chooses whom it means once, and then acts. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"

typedef struct {
    const GPtrArray *bot_ids;
    const char *owner; /* or NULL */
    gint64 event;
    const GArray
        *entries; /* of int: their numbers in that event, from 1. To erase none is to erase all */
    const GPtrArray *examples; /* of Bot: code that is nobody's own */
    bool erases;               /* the entries of those bots and that owner are then chosen too */
} Choice;

typedef struct {
    gint64 event;
    int number;
    char *label, *event_name;
} ChosenEntry;

/* All that a choice comes to. */
typedef struct {
    GPtrArray *bot_ids;
    GPtrArray *entries;       /* of ChosenEntry */
    GPtrArray *source_hashes; /* of the code that nobody else has */
    gint64 shared_sources, matches;
} Chosen;

void chosen_clear(Chosen *chosen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chosen, chosen_clear)

Chosen ledger_choose(Ledger *ledger, const Choice *choice);

/* These two are writes. */
void ledger_retire_chosen_entries(Ledger *ledger, bool retired);
void ledger_retire_chosen_bots(Ledger *ledger);

/* The steps of erasing, in order. Each can be repeated, and until the second has ended the same
 * choice comes to the same people. A replay that cannot be read is removed, with a message. */
bool ledger_erase_matches(Ledger *ledger, GPtrArray *problems, GError **error);
bool ledger_erase_rows(Ledger *ledger, const Chosen *chosen, const char *owner, GError **error);
bool ledger_erase_unused_bytes(Ledger *ledger, GError **error);

/* True between the last two steps. */
bool ledger_holds_erased(Ledger *ledger);

/* True if a match that was planned before an erasure would bring back an erased bot's name and
 * code. */
bool ledger_has_erased(Ledger *ledger, const MatchPlan *plan);
