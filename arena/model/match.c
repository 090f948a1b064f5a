#include "model/match.h"

#include "engine/start.h"

const char *const KIND_NAMES[KIND_COUNT] = {"match", "ladder", "event", "challenge", "try"};

void match_plan_seed_secretly(MatchPlan *plan, const char *secret) {
    plan->random_seeds.are_secret = true;
    for (int side = 0; side < SIDES; side++) {
        g_autofree char *text =
            g_strdup_printf("random %s %s %" G_GINT64_FORMAT " %d", plan->bots[0]->source_hash,
                            plan->bots[1]->source_hash, plan->seed, side);
        g_autofree char *digits = g_compute_hmac_for_string(
            G_CHECKSUM_SHA256, (const guchar *)secret, strlen(secret), text, -1);
        digits[15] = '\0';
        plan->random_seeds.of[side] = g_ascii_strtoll(digits, NULL, 16) & SEED_MAX;
    }
}

const char *match_plan_seeded_by(const MatchPlan *plan) {
    const char *modules = "random statistics"; /* `statistics` uses `random`. */
    if (!program_mentions(plan->bots[0]->program, modules) &&
        !program_mentions(plan->bots[1]->program, modules))
        return NULL;
    return plan->random_seeds.are_secret ? SEEDED_BY_SECRET : SEEDED_BY_SEED;
}

void played_match_free(PlayedMatch *match) {
    g_clear_pointer(&match->replay, replay_free);
    g_free(match->id);
    g_free(match->replay_path);
    g_free(match);
}

static void free_listed(void *match) {
    if (match)
        played_match_free(match);
}

GPtrArray *played_matches_new(void) {
    return g_ptr_array_new_with_free_func(free_listed);
}

// clang-format off
#define SIDE_COLUMNS(side, prefix) \
    COLUMN_AS(MatchRecord, sides[side].source, prefix "source"), \
    COLUMN_AS(MatchRecord, sides[side].who.id, prefix "bot"), \
    COLUMN_AS(MatchRecord, sides[side].who.name, prefix "name"), \
    COLUMN_AS(MatchRecord, sides[side].who.llm, prefix "llm"), \
    COLUMN_AS(MatchRecord, result.hp[side], prefix "hp"), \
    COLUMN_AS(MatchRecord, result.faults[side], prefix "faults"), \
    COLUMN_AS(MatchRecord, sides[side].usage.cpu_us, prefix "cpu_us"), \
    COLUMN_AS(MatchRecord, sides[side].usage.slowest_call_us, prefix "slowest_call_us"), \
    COLUMN_AS(MatchRecord, sides[side].usage.peak_memory_kib, prefix "peak_memory_kib"), \
    COLUMN_AS(MatchRecord, sides[side].who.source_hash, prefix "hash"), \
    COLUMN_AS(MatchRecord, sides[side].who.label, prefix "label")
// clang-format on

const Column MATCH_COLUMNS[] = {
    COLUMN(MatchRecord, number),
    COLUMN(MatchRecord, id),
    COLUMN(MatchRecord, played_at),
    WORD_COLUMN(MatchRecord, kind, "kind", KIND_NAMES),
    COLUMN(MatchRecord, engine_revision),
    COLUMN(MatchRecord, rule_set),
    COLUMN(MatchRecord, seed),
    COLUMN(MatchRecord, sandbox),
    WORD_COLUMN(MatchRecord, result.winner, "winner", WINNER_NAMES),
    WORD_COLUMN(MatchRecord, result.reason, "reason", REASON_NAMES),
    COLUMN_AS(MatchRecord, result.ticks, "ticks"),
    COLUMN(MatchRecord, replay),
    COLUMN(MatchRecord, replay_bytes),
    SIDE_COLUMNS(0, "a_"),
    SIDE_COLUMNS(1, "b_"),
    COLUMN(MatchRecord, python),
    COLUMN(MatchRecord, seeded_by),
    COLUMN(MatchRecord, seasons),
    {0},
};

MatchRecord *match_record_new(const PlayedMatch *match, MatchKind kind) {
    MatchRecord record = {.id = g_strdup(match->id),
                          .played_at = time(NULL),
                          .kind = kind,
                          .engine_revision = match->plan.rules->revision,
                          .seed = match->plan.seed,
                          .seeded_by = g_strdup(match_plan_seeded_by(&match->plan)),
                          .sandbox = g_strdup(match->sandbox),
                          .python = g_strdup(match->python),
                          .result = match->result,
                          .replay = g_strdup(match->replay_path),
                          .replay_bytes = match->replay_bytes};
    for (int side = 0; side < SIDES; side++) {
        const Bot *bot = match->plan.bots[side];
        Identity who = {.id = bot->id,
                        .name = bot->name,
                        .label = bot->name,
                        .llm = bot->llm,
                        .source_hash = bot->source_hash};
        record.sides[side] = (MatchSide){.who = identity_copy(&who), .usage = match->usage[side]};
    }
    return g_memdup2(&record, sizeof record);
}

void match_record_free(MatchRecord *record) {
    g_free(record->id);
    g_free(record->slug);
    g_free(record->sandbox);
    g_free(record->python);
    g_free(record->seeded_by);
    g_free(record->replay);
    g_free(record->seasons);
    g_clear_pointer(&record->events, g_ptr_array_unref);
    for (int side = 0; side < SIDES; side++) {
        identity_clear(&record->sides[side].who);
        identity_clear(&record->sides[side].shown);
    }
    g_free(record);
}

bool match_record_in_season(const MatchRecord *record, gint64 season) {
    for (char *rest = record->seasons; rest && *rest; rest += *rest != '\0')
        if (g_ascii_strtoll(rest, &rest, 10) == season)
            return true;
    return false;
}

gint64 match_record_last_season(const MatchRecord *record) {
    gint64 last = 0;
    for (char *rest = record->seasons; rest && *rest; rest += *rest != '\0') {
        gint64 season = g_ascii_strtoll(rest, &rest, 10);
        last = MAX(last, season);
    }
    return last;
}
