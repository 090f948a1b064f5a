/* This folder spreads a tournament's matches over other machines. The matches are split into
 * shards, which are files that can be played without a ledger, and the results are then verified
 * and recorded. Shards can be played by hand, as a Slurm job array (slurm.h) or over a command such
 * as ssh (remotes.h). docs/cluster.md describes the files. */
#pragma once

#include "contest/schedule.h"

#include <stdio.h>

/* A list of matches, with the bots and rules needed to play them. */
typedef struct {
    bool is_remote;      /* the process that made the shard waits for results and heartbeats */
    const char *sandbox; /* the sandbox that was chosen when the shard was planned */
    Rules rules;
    GPtrArray *bots; /* the bots that the shard owns; empty if it borrows its bots */
    GArray *plans;   /* An array of MatchPlan. After shard_read, each plan's tag is its index. */
    /* One atomic flag for each plan. A plan is "settled" once its result has arrived or is no
     * longer wanted. */
    int *is_settled;
} Shard;

/* Takes ownership of `plans` and borrows their bots. There must be at least one plan, and all plans
 * must have the same rules. */
Shard *shard_of_plans(GArray *plans, const char *sandbox);
bool shard_is_for_ladder(const Shard *shard);
gint64 shard_unsettled(const Shard *shard);

/* Hands each unsettled plan back to `work`, as a match that was not played. */
void shard_give_back(const Shard *shard, const Work *work);

char *shard_text(const Shard *shard);

Shard *shard_read(const char *path, GError **error);
void shard_free(Shard *shard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shard, shard_free)

/* Returns the path of a shard's results file, which is in the same folder as the shard. */
char *shard_results_path(const char *path);

/* Returns the path of a shard, given either that path or the path of its results file. */
char *shard_path_of(const char *path);

/* The paths of the shards in a folder. */
GPtrArray *shards_in(const char *folder, GError **error);

typedef struct {
    const char *folder, *sandbox;
    gint64 size; /* matches per shard, or 0 to choose a size automatically */
    gint64 most_shards;
} ShardPlan;

/* Takes all of the work's matches, and writes them to folder/shard-0.json, shard-1.json and so on.
 * Returns an array of Shard, or NULL on failure. */
GPtrArray *shards_write(const Work *work, const ShardPlan *plan, GError **error);

/* Returns Lanes that write their matches to shard files instead of playing them. The lanes borrow
 * `plan`. */
Lanes *lanes_writing_shards(ShardPlan *plan);

/* Opens a shard's results file for appending, and removes from the shard every match that already
 * has a result in the file. */
FILE *shard_resume(Shard *shard, const char *path, GError **error);

/* Plays the shard. Writes a line to `results` as each match ends, so that a killed run keeps its
 * finished matches. */
bool shard_play(const Shard *shard, Lanes *lanes, FILE *results, GError **error);

typedef struct {
    gint64 merged, known, missing, rejected;
    /* Messages about bad results. A bad result does not make the merge fail. */
    GPtrArray *problems;
} Merged;

/* Verifies and records the results of a shard, or of a folder of shards, and adds the counts to
 * `merged`. `at_once` is the number of threads, or 0 to use every core. */
bool shards_merge(Ledger *ledger, const char *path, int at_once, Merged *merged, GError **error);
