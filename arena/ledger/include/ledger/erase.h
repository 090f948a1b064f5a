/* Hides entrants, and erases people's data. Call ledger_choose once on a connection to select the
 * bots and entries. The functions that retire and erase then act on that selection. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"

typedef struct {
    const GPtrArray *bot_ids;
    const char *owner; /* May be NULL. */
    gint64 event;
    /* An array of int: the numbers of entries in `event`, counted from 1. If it is empty and
     * `erases` is set, all of the event's entries are chosen. */
    const GArray *entries;
    const GPtrArray *examples; /* An array of Bot: the examples, whose code belongs to nobody. */
    /* Set when the selection will be erased. It then also includes the event entries that belong to
     * the chosen bots or to the owner. */
    bool erases;
} Choice;

typedef struct {
    gint64 event;
    int number;
    char *label, *event_name;
} ChosenEntry;

/* Everything that a Choice selects. */
typedef struct {
    GPtrArray *bot_ids;
    GPtrArray *entries;       /* An array of ChosenEntry. */
    GPtrArray *source_hashes; /* The hashes of the chosen code that nobody else has. */
    gint64 shared_sources, matches;
} Chosen;

void chosen_clear(Chosen *chosen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chosen, chosen_clear)

Chosen ledger_choose(Ledger *ledger, const Choice *choice);

/* Call these two inside a transaction. */
void ledger_retire_chosen_entries(Ledger *ledger, bool retired);
void ledger_retire_chosen_bots(Ledger *ledger);

/* The three steps of erasing, in order. Each step is safe to repeat: until ledger_erase_rows has
 * finished, the same Choice still selects the same people. ledger_erase_matches removes any replay
 * that it cannot read, and adds a message to `problems`. */
bool ledger_erase_matches(Ledger *ledger, GPtrArray *problems, GError **error);
bool ledger_erase_rows(Ledger *ledger, const Chosen *chosen, const char *owner, GError **error);
bool ledger_erase_unused_bytes(Ledger *ledger, GError **error);

/* Returns true if erased data may remain in unused parts of the database file. That is so from
 * ledger_erase_rows until ledger_erase_unused_bytes has finished. */
bool ledger_holds_erased(Ledger *ledger);

/* Returns true if recording this match would bring back an erased bot's name and code. That can
 * happen when the match was planned before the erasure. */
bool ledger_has_erased(Ledger *ledger, const MatchPlan *plan);
