#include "present/public.h"

#include "model/paste.h"
#include "present/matches.h"

#include <string.h>

static Identity hidden(const Identity *who) {
    return (Identity){NULL, HIDDEN_NAME, HIDDEN_NAME, "", who->source_hash, who->kin};
}

Identity public_identity(const MatchSide *side) {
    return side->shown.name ? side->shown : hidden(&side->who);
}

char *public_match_stamp(const MatchRecord *record) {
    const MatchSide *sides = record->sides;
    Identity a = public_identity(&sides[0]), b = public_identity(&sides[1]);
    g_autofree char *shown =
        g_strdup_printf("%d%d %s\n%s\n%d%d %s\n%s", sides[0].muted, sides[0].is_private, a.label,
                        a.llm, sides[1].muted, sides[1].is_private, b.label, b.llm);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, shown, -1);
}

void public_redact_replay(Replay *replay, const MatchRecord *record) {
    for (int side = 0; side < SIDES; side++) {
        Identity who = public_identity(&record->sides[side]);
        replay_set_bot(replay, side, (Contestant){who.name, who.llm, who.source_hash});
        if (g_str_has_prefix(who.label, who.name))
            replay_set_tag(replay, side, who.label + strlen(who.name));
        if (record->sides[side].is_private)
            replay_drop_tracebacks(replay, side);
        if (record->sides[side].muted)
            replay_drop_logs(replay, side);
    }
}

Replay *public_outline(const MatchRecord *record) {
    Replay *replay = replay_new();
    replay->seed = record->seed;
    replay->result = record->result;
    public_redact_replay(replay, record);
    return replay;
}

void public_redact_identity(Identity *who, bool is_hidden) {
    identity_hide_path(who);
    Identity shown = is_hidden ? hidden(who) : *who;
    shown = identity_copy(&shown);
    identity_clear(who);
    *who = shown;
}

/* Why an entry from the operator's disk failed, without where on the disk it is. A problem starts
 * with that place, or has it after the bot's name. NULL if the place cannot be taken out. */
static char *without_place(const Entry *entry) {
    g_autofree char *opening = g_strconcat(entry->who.name, " does not load: ", NULL);
    const char *rest = entry->problem;
    rest += g_str_has_prefix(rest, opening) ? strlen(opening) : 0;
    if (!g_str_has_prefix(rest, entry->url))
        return NULL;
    rest += strlen(entry->url);
    if (strchr(entry->url, '/') && strstr(rest, entry->url))
        return NULL;
    return g_strconcat(g_str_has_suffix(entry->url, ".py") ? "bot.py"
                       : *rest == ' ' || *rest == ':'      ? "its folder"
                                                           : "",
                       rest + (*rest == '/'), NULL);
}

void public_redact_entry(Entry *entry, bool is_hidden) {
    public_redact_identity(&entry->who, is_hidden);
    if (is_hidden) {
        g_clear_pointer(&entry->bot_name, g_free);
        g_clear_pointer(&entry->commit, g_free);
    }
    if (!is_hidden && (!entry->url || g_str_has_prefix(entry->url, "https://")))
        return;
    char *cause = !is_hidden && entry->problem ? without_place(entry) : NULL;
    g_clear_pointer(&entry->url, g_free);
    g_free(entry->problem);
    entry->problem =
        cause || entry->status != ENTRY_FAILED
            ? cause
            : g_strdup(entry->who.source_hash ? "it does not load" : "no bot was found there");
}

GArray *public_models(const GArray *models, const GPtrArray *declared) {
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < declared->len; i++)
        g_hash_table_add(named, model_key(declared->pdata[i]));
    GArray *shown = standings_new();
    for (guint i = 0; i < models->len; i++) {
        Standing model = *standing_at(models, i);
        g_autofree char *key = model_key(model.who.llm);
        if (!g_hash_table_contains(named, key))
            continue;
        model.who = identity_copy(&model.who);
        g_array_append_val(shown, model);
    }
    return shown;
}

static json_t *side_json(const MatchRecord *record, int side) {
    Identity who = public_identity(&record->sides[side]);
    const Usage *usage = &record->sides[side].usage;
    json_t *shown = json_object();
    json_object_set_new(shown, "name", text_json(who.name));
    json_object_set_new(shown, "label", text_json(who.label));
    json_object_set_new(shown, "hp", number_json(record->result.hp[side]));
    json_object_set_new(shown, "faults", json_integer(record->result.faults[side]));
    json_object_set_new(shown, "llm", text_json(who.llm));
    json_object_set_new(shown, "id", text_json(who.id));
    json_object_set_new(shown, "source_hash", text_json(who.source_hash));
    json_object_set_new(shown, "cpu_us", json_integer(usage->cpu_us));
    json_object_set_new(shown, "slowest_call_us", json_integer(usage->slowest_call_us));
    json_object_set_new(shown, "peak_memory_kib", json_integer(usage->peak_memory_kib));
    return shown;
}

json_t *public_match_json(const MatchRecord *record) {
    json_t *shown = json_object();
    json_object_set_new(shown, "id", text_json(record->id));
    json_object_set_new(shown, "slug", text_json(match_record_slug(record)));
    json_object_set_new(shown, "seed", json_integer(record->seed));
    json_object_set_new(shown, "winner", json_string(WINNER_NAMES[record->result.winner]));
    json_object_set_new(shown, "reason", json_string(REASON_NAMES[record->result.reason]));
    json_object_set_new(shown, "ticks", json_integer(record->result.ticks));
    json_object_set_new(shown, "sandbox", text_json(record->sandbox));
    json_object_set_new(shown, "python", text_json(record->python));
    json_object_set_new(shown, "kind", json_string(KIND_NAMES[record->kind]));
    json_object_set_new(shown, "played_at", time_json(record->played_at));
    json_object_set_new(shown, "replay",
                        record->replay
                            ? json_sprintf("/files/%s.json.gz", match_record_slug(record))
                            : json_null());
    json_object_set_new(shown, "pruned", json_boolean(!record->replay));
    json_object_set_new(shown, "seasons", match_seasons_json(record));
    json_object_set_new(shown, "events", match_events_json(record));
    json_object_set_new(shown, "bots",
                        json_pack("[oo]", side_json(record, 0), side_json(record, 1)));
    return shown;
}

json_t *public_matches_json(const GPtrArray *records) {
    json_t *array = json_array();
    for (guint i = 0; records && i < records->len; i++)
        json_array_append_new(array, public_match_json(records->pdata[i]));
    return array;
}

static json_t *twins_json(const Standing *standing) {
    json_t *twins = json_array();
    for (guint i = 0; i < standing_twin_count(standing); i++) {
        const Identity *twin = standing_twin(standing, i);
        json_t *shown = json_object();
        json_object_set_new(shown, "id", text_json(twin->id));
        json_object_set_new(shown, "name", text_json(twin->name));
        json_object_set_new(shown, "label", text_json(twin->label));
        json_object_set_new(shown, "llm", text_json(twin->llm));
        json_array_append_new(twins, shown);
    }
    return twins;
}

json_t *public_standing_json(const Standing *standing) {
    const Identity *who = &standing->who;
    json_t *shown = json_object();
    json_object_set_new(shown, "name", text_json(who->name));
    json_object_set_new(shown, "label", text_json(who->label));
    if (!standing->bots)
        json_object_set_new(shown, "id", text_json(who->id));
    json_object_set_new(shown, "llm", text_json(who->llm));
    if (standing->bots) {
        json_object_set_new(shown, "bots", json_integer(standing->bots));
        json_object_set_new(shown, "failed", json_integer(standing->failed));
        json_object_set_new(shown, "deviation", json_real(standing->deviation));
    } else {
        json_object_set_new(shown, "source_hash", text_json(who->source_hash));
        json_object_set_new(shown, "same_code", twins_json(standing));
    }
    json_object_set_new(shown, "rating", json_real(standing->rating));
    json_object_set_new(shown, "low", json_real(standing->low));
    json_object_set_new(shown, "high", json_real(standing->high));
    json_object_set_new(shown, "wins", json_integer(standing->record.wins));
    json_object_set_new(shown, "draws", json_integer(standing->record.draws));
    json_object_set_new(shown, "losses", json_integer(standing->record.losses));
    json_object_set_new(shown, "hp_margin", json_real(standing->record.hp_margin));
    json_object_set_new(shown, "provisional", json_boolean(standing->provisional));
    json_object_set_new(shown, "rank", json_integer(standing->rank));
    json_object_set_new(shown, "tied", json_boolean(standing->tied));
    return shown;
}

json_t *public_bot_json(const SubmittedBot *bot, const Standing *standing) {
    json_t *shown = json_object();
    json_object_set_new(shown, "id", text_json(bot->who.id));
    json_object_set_new(shown, "name", text_json(bot->who.name));
    json_object_set_new(shown, "label", text_json(bot->who.label));
    json_object_set_new(shown, "llm", text_json(bot->who.llm));
    json_object_set_new(shown, "prompt", text_json(bot->prompt));
    json_object_set_new(shown, "url",
                        text_json(g_str_has_prefix(bot->url, "https://") ? bot->url : NULL));
    json_object_set_new(shown, "pasted", json_boolean(g_str_has_prefix(bot->url, PASTE_SCHEME)));
    json_object_set_new(shown, "branch", text_json(bot->branch));
    json_object_set_new(shown, "owner", text_json(bot->owner));
    json_object_set_new(shown, "source_hash", text_json(bot->who.source_hash));
    json_object_set_new(shown, "versions", json_integer(bot->versions));
    json_object_set_new(shown, "commit", text_json(bot->commit));
    json_object_set_new(shown, "submitted_at", time_json(bot->submitted_at));
    json_object_set_new(shown, "retired", json_false());
    json_object_set_new(shown, "withdrawn", json_boolean(bot->withdrawn));
    json_object_set_new(shown, "refresh_problem", text_json(bot->refresh_problem));
    json_object_set_new(shown, "same_code_as", text_json(submitted_bot_twin(bot)));
    json_object_set_new(shown, "standing", standing ? public_standing_json(standing) : json_null());
    return shown;
}
