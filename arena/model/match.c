#include "model/match.h"

const char *const KIND_NAMES[KIND_COUNT] = {"match", "ladder", "event", "challenge", "try"};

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

void match_record_free(MatchRecord *record) {
    g_free(record->id);
    g_free(record->slug);
    g_free(record->sandbox);
    g_free(record->python);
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
