#include "present/public.h"

#include <string.h>

static Identity hidden(const Identity *who) {
    return (Identity){.id = NULL,
                      .name = HIDDEN_NAME,
                      .label = HIDDEN_NAME,
                      .llm = "",
                      .source_hash = who->source_hash,
                      .kin = who->kin};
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
        replay_set_bot(
            replay, side,
            (Contestant){.name = who.name, .llm = who.llm, .source_hash = who.source_hash});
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

/* Returns the reason that an entry from the operator's disk failed, with the entry's path removed.
 * The path is at the start of the problem, or follows "NAME does not load: ". Returns NULL if the
 * path cannot be removed. */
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
