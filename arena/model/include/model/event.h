/* An event: its entries, and what they played. */
#pragma once

#include "engine/tick.h"
#include "model/entry.h"
#include "model/standing.h"

enum { EVENT_NAME_MOST_CHARACTERS = 100 };

/* The first only lists its entries, and plays nothing. */
typedef enum { EVENT_ENTRIES, EVENT_LEAGUE, EVENT_KNOCKOUT, EVENT_FORMATS } EventFormat;
extern const char *const EVENT_FORMAT_NAMES[EVENT_FORMATS];

typedef enum { BY_BYE, BY_WINS, BY_HP_MARGIN, BY_SEEDING, BY_SAME_CODE, DECIDERS } Decider;
extern const char *const DECIDER_NAMES[DECIDERS];

#define TIE_BREAKS                                                                                 \
    "A tie goes to the side with more wins, then to the better HP margin, then to the higher "     \
    "seed."

/* Two entries of a knockout, of whom one goes on. An entry's seed is its index plus one. */
typedef struct {
    int round;        /* from 1 */
    int sides[SIDES]; /* entries; the second is NOBODY for a bye */
    Record record;    /* the first's */
    int winner;       /* a side */
    Decider decided_by;
} Tie;

typedef struct {
    gint64 id; /* 0 until it is saved */
    char *name;
    gint64 played_at;
    int entrants;
    EventFormat format;
    /* The rest is not read for a list of events. */
    Rules rules;
    gint64 first_seed;
    int seeds;
    GPtrArray *entries;
    GArray *standings;  /* one for each distinct code; in a knockout that is over, for each entry */
    GHashTable *firsts; /* by source hash: the first entry with that code, plus one */
    CrossTable cross_table;
    GArray *ties; /* of Tie: by round, and from the top of the bracket down */
} Event;

void event_free(Event *event);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Event, event_free)

/* Links the entries to their standings and twins. */
void event_index(Event *event);

/* For a knockout that is over and indexed. Twins part ways in a bracket, so each entry gets a
 * standing of its own, from its own ties, and the cross table follows. */
void event_rank_by_ties(Event *event);

/* The first entry with this code, or NOBODY. */
int event_entry_with(const Event *event, const char *source_hash);

/* NULL if it has none. */
const Standing *event_standing(const Event *event, const Entry *entry);

/* It borrows them. The best come first, and those without a place last, in the roster's order. */
GPtrArray *event_entries_by_place(const Event *event);

static inline const Tie *event_tie(const Event *event, guint index) {
    return &g_array_index(event->ties, Tie, index);
}

/* How many rounds a knockout has once it is over. */
int event_rounds(const Event *event);

/* Such as "Semi-finals". */
char *event_round_name(const Event *event, int round);

/* NULL unless it is a knockout that is over. */
const Entry *event_champion(const Event *event);
