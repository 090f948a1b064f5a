/* Contests of made-up entrants, with no ledger. */
#pragma once

#include "contest/contest.h"

static inline Season season_of(int seeds) {
    Season season = {.rules = rules_standard(), .seeds = g_array_new(FALSE, FALSE, sizeof(gint64))};
    for (gint64 seed = 0; seed < seeds; seed++)
        g_array_append_val(season.seeds, seed);
    return season;
}

static inline void add_entrant(Contest *contest, const char *name, const char *llm) {
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    Entrant entrant = {
        identity_copy(&(Identity){NULL, (char *)name, (char *)name, (char *)llm, hash}),
        .source = contest->entrants->len + 1};
    g_array_append_val(contest->entrants, entrant);
}

/* The entrants are named "bot 0" and so on. */
static inline Contest *contest_of(guint entrants, int seeds) {
    g_auto(Season) season = season_of(seeds);
    Contest *contest = contest_new(NULL, &season, entrants_new());
    for (guint i = 0; i < entrants; i++) {
        g_autofree char *name = g_strdup_printf("bot %u", i);
        add_entrant(contest, name, "");
    }
    return contest;
}
