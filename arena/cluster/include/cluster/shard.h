/* A tournament in pieces that need no ledger. docs/cluster.md describes the files. */
#pragma once

#include "contest/schedule.h"

#include <stdio.h>

/* Some matches, with all that it takes to play them. */
typedef struct {
    bool is_remote;      /* its planner is waiting for the results, and for signs of life */
    const char *sandbox; /* the one that its plan chose */
    Rules rules;
    GPtrArray *bots; /* those that it owns */
    GArray *plans;   /* of MatchPlan. In a shard that was read, each is tagged with its index. */
    int *is_settled; /* atomic, for each plan: its result has come, or is no longer wanted */
} Shard;

/* Takes over the plans and borrows their bots. There is at least one plan, and all share their
 * rules. */
Shard *shard_of_plans(GArray *plans, const char *sandbox);
bool shard_is_for_ladder(const Shard *shard);
gint64 shard_unsettled(const Shard *shard);

/* Returns the unsettled plans to the work that they were taken from. */
void shard_give_back(const Shard *shard, const Work *work);

char *shard_text(const Shard *shard);

Shard *shard_read(const char *path, GError **error);
void shard_free(Shard *shard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shard, shard_free)

/* Where a shard's results go: beside it. */
char *shard_results_path(const char *path);

/* The shard's own path, given that or the path of its results. */
char *shard_path_of(const char *path);

/* The paths of the shards in a folder. */
GPtrArray *shards_in(const char *folder, GError **error);

typedef struct {
    const char *folder, *sandbox;
    gint64 size; /* in matches; 0 has one chosen */
    gint64 most_shards;
} ShardPlan;

/* Takes all of the work's matches, and writes them as folder/shard-0.json and onward. Returns the
 * Shards, or NULL. */
GPtrArray *shards_write(const Work *work, const ShardPlan *plan, GError **error);

/* Lanes that write their work as shards and play nothing. They borrow the plan. */
Lanes *lanes_writing_shards(ShardPlan *plan);

/* Opens a shard's results for adding to, and takes the matches that they have out of the shard. */
FILE *shard_resume(Shard *shard, const char *path, GError **error);

/* Writes a line for each match as it ends, so that a killed run keeps what it had. */
bool shard_play(const Shard *shard, Lanes *lanes, FILE *results, GError **error);

typedef struct {
    gint64 merged, known, missing, rejected;
    GPtrArray *problems; /* what is wrong with the results themselves, which is no failure */
} Merged;

/* Verifies and records the results of a shard, or of a folder of them, and adds to `merged`. With
 * `at_once` 0, it uses every core. */
bool shards_merge(Ledger *ledger, const char *path, int at_once, Merged *merged, GError **error);
