/* An event is a contest that is played once. This header describes its entries and their
 * results. */
#pragma once

#include "engine/tick.h"
#include "model/entry.h"
#include "model/standing.h"

enum { EVENT_NAME_MOST_CHARACTERS = 100 };

/* An event of the format EVENT_ENTRIES only lists its entries, and plays no matches. */
typedef enum { EVENT_ENTRIES, EVENT_LEAGUE, EVENT_KNOCKOUT, EVENT_FORMATS } EventFormat;
extern const char *const EVENT_FORMAT_NAMES[EVENT_FORMATS];

typedef enum { BY_BYE, BY_WINS, BY_HP_MARGIN, BY_SEEDING, BY_SAME_CODE, DECIDERS } Decider;
extern const char *const DECIDER_NAMES[DECIDERS];

#define TIE_BREAKS                                                                                 \
    "A pairing goes to the side with more wins, then to the better HP margin, then to the better " \
    "starting rank, which is the number beside the name."

/* A Tie is one pairing in a knockout (it does not mean a draw). Its winner goes on to the next
 * round. An entry's starting rank in the bracket is its index plus one. */
typedef struct {
    int round;        /* from 1 */
    int sides[SIDES]; /* Indexes of entries. The second is NOBODY for a bye. */
    Record record;    /* The record of sides[0] against sides[1]. */
    int winner;       /* An index into `sides`. */
    Decider decided_by;
} Tie;

typedef struct {
    gint64 id; /* 0 until it is saved */
    char *name;
    gint64 played_at;
    int entrants;
    EventFormat format;
    /* The functions that list events do not fill in the remaining fields. */
    Rules rules;
    gint64 first_seed;
    int seeds;
    GPtrArray *entries;
    /* One Standing for each distinct source. A finished knockout has one for each entry instead. */
    GArray *standings;
    /* Maps a source hash to 1 + the index of the first entry with that code. */
    GHashTable *firsts;
    CrossTable cross_table;
    GArray *ties; /* An array of Tie, ordered by round and then from the top of the bracket down. */
} Event;

void event_free(Event *event);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Event, event_free)

/* Links each entry to its standing and to its twin (another entry with the same code). */
void event_index(Event *event);

/* Gives each entry of a finished knockout its own standing, computed from the pairings that it
 * played, and rebuilds the cross table. Entries with the same code cannot share a standing, because
 * they meet different opponents in a bracket. Call event_index first. */
void event_rank_by_ties(Event *event);

/* Returns the index of the first entry with this code, or NOBODY. */
int event_entry_with(const Event *event, const char *source_hash);

/* Returns NULL if the entry has no standing. */
const Standing *event_standing(const Event *event, const Entry *entry);

/* Returns an array of borrowed entries, best place first. Entries without a place come last, in the
 * roster's order. */
GPtrArray *event_entries_by_place(const Event *event);

static inline const Tie *event_tie(const Event *event, guint index) {
    return &g_array_index(event->ties, Tie, index);
}

/* Returns the number of rounds that a knockout will have played when it is over. */
int event_rounds(const Event *event);

/* Returns a name such as "Semi-finals". */
char *event_round_name(const Event *event, int round);

/* Returns the winner of a finished knockout, or NULL for any other event. */
const Entry *event_champion(const Event *event);
