/* Games that are played to learn from, and kept nowhere. */
#pragma once

#include "ledger/row.h"
#include "play/lanes.h"
#include "replay/tally.h"

enum { PRACTICE_SEEDS = 3 };

typedef struct {
    const Bot *bot;
    const GPtrArray *opponents; /* of Bot */
    const Rules *rules;
    gint64 first_seed;
    int seeds;
} Drill;

/* From the practising bot's side. Games are in order of opponent, then seed, then side. */
typedef struct {
    double score; /* 1, 0.5 or 0 */
    double margin;
} Game;

typedef struct {
    Drill drill;
    Game *games;
    int count;
    Tally tally;
    int unfired_shots, stalemates; /* in games that it did not win */
    GTree *problems;               /* of the text of each fault or warning, to its count */
    Replay *telling;               /* the worst game, unless it won them all */
    int telling_game;
    int handed_out;
} Practice;

/* Fails if a bot does not load. */
Practice *practice_play(Lanes *lanes, const Drill *drill, GError **error);
void practice_free(Practice *practice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Practice, practice_free)

/* The mean over some games in a row. */
Game practice_mean(const Practice *practice, int first, int count);

Fixture practice_fixture(const Drill *drill, int game);

/* Every bundled example. */
GPtrArray *practice_partners(void);

/* Gives `name`, the record in all and against each of the `opponents`, `why`, and `problems`. */
json_t *practice_report(const Practice *practice);

/* The report for a terminal, or as Markdown with the story of the telling game. */
void practice_describe(GString *out, const json_t *report, bool colour);
void practice_markdown(GString *out, const json_t *report, const Practice *practice);
