/* A try: a model's answer that a visitor has pasted, to be checked and practised with. Nothing of
 * it enters the ledger. */
#pragma once

#include "authoring/answered_bot.h"
#include "authoring/check.h"
#include "coach/record.h"
#include "model/job.h"
#include "model/match.h"

enum { TRY_MOST_BYTES = 256 << 10, TRY_MOST_OPPONENTS = 8, TRY_ID_DIGITS = 32 };

/* How many of one address's tries are played at once, besides those that have turned out slow. */
enum { TRIES_OF_AN_ADDRESS = 2 };

typedef struct {
    MatchRecord *record;
    int side; /* the pasted bot's */
} TryMatch;

typedef struct {
    Job *job;
    char *name, *llm;
    GPtrArray
        *against;  /* ids of submitted bots, and EXAMPLE_SCHEME names; empty for every example */
    bool verbatim; /* what was sent is bot.py itself, and no answer to cut it out of */
    bool has_code; /* set once it is checked */
    CheckFinding *findings; /* a list */
    GArray *matches;        /* of TryMatch, as they ended */
    char *report;           /* Markdown for the model; NULL until it is done */
    char *notice;           /* why it got fewer matches than were planned; or NULL */
} Try;

/* With an empty job. */
Try *try_new(void);
void try_free(Try *try);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Try, try_free)

static inline const TryMatch *try_match(const Try *try, guint index) {
    return &g_array_index(try->matches, TryMatch, index);
}

/* True for what could be the id of a try, or of one of its matches. The ledger's are shorter. */
bool is_try_id(const char *text);

Answer try_read_answer(const Try *try, const char *text);
