#include "web/public.h"

#include "ledger/archive.h"
#include "ledger/bots.h"
#include "ledger/seasons.h"

#include <string.h>

static bool is_hidden(const json_t *row, int side) {
    return json_integer_value(row_side(row, side, "hidden")) != 0;
}

int public_hidden_sides(const json_t *row) {
    return is_hidden(row, 0) + 2 * is_hidden(row, 1);
}

static void hide(json_t *bot) {
    json_object_update_new(bot, json_pack("{ss ss ss sn}", "name", HIDDEN_NAME, "label",
                                          HIDDEN_NAME, "llm", "", "id"));
}

json_t *public_match(const Ledger *ledger, const json_t *row) {
    json_t *match = match_row_json(ledger, row);
    g_autofree char *path = g_strdup_printf("/files/%s.json.gz", row_text(row, "id"));
    json_object_set_new(match, "replay", text_json(row_text(row, "replay") ? path : NULL));
    for (int side = 0; side < SIDES; side++)
        if (is_hidden(row, side))
            hide(json_array_get(json_object_get(match, "bots"), (size_t)side));
    return match;
}

json_t *public_matches(const Ledger *ledger, const json_t *rows) {
    json_t *matches = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_array_append_new(matches, public_match(ledger, json_array_get(rows, i)));
    return matches;
}

static void name_bots(Replay *replay, const json_t *row) {
    for (int side = 0; side < SIDES; side++) {
        Contestant bot = {json_string_value(row_side(row, side, "name")),
                          json_string_value(row_side(row, side, "llm")),
                          json_string_value(row_side(row, side, "hash"))};
        replay_set_bot(replay, side,
                       is_hidden(row, side) ? (Contestant){HIDDEN_NAME, "", bot.source_hash} : bot);
        if (is_hidden(row, side))
            replay_drop_logs(replay, side);
    }
}

Replay *public_replay(const Ledger *ledger, const json_t *row, GError **error) {
    Replay *replay = archive_read(ledger, row, error);
    if (replay)
        name_bots(replay, row);
    return replay;
}

Replay *public_outline(const json_t *row) {
    Replay *replay = replay_new();
    replay->seed = row_integer(row, "seed");
    replay->result = match_row_result(row);
    name_bots(replay, row);
    return replay;
}

json_t *public_bot(const json_t *row, const Board *board) {
    if (!row || row_integer(row, "retired"))
        return NULL;
    json_t *bot = bot_row_json(row);
    const Standing *standing = g_hash_table_lookup(board->by_hash, row_text(row, "source_hash"));
    if (!g_str_has_prefix(row_text(row, "url"), "https://"))
        json_object_set_new(bot, "url", json_null());
    json_object_set_new(bot, "standing", standing ? standing_json(standing) : json_null());
    return bot;
}

static void add_submitted(json_t *job, Ledger *ledger, const json_t *row, const Board *board) {
    enum { BEST_MATCHES = 3 };
    g_autoptr(json_t) bot_row = ledger_find_bot(ledger, row_text(row, "bot"));
    json_t *bot = public_bot(bot_row, board);
    if (!bot)
        return;
    g_autoptr(json_t) best =
        ledger_best_matches(ledger, row_integer(bot_row, "source"), board->rule_set, BEST_MATCHES);
    json_object_update_new(job,
                           json_pack("{so so}", "bot", bot, "best", public_matches(ledger, best)));
}

json_t *public_job(Ledger *ledger, const json_t *row, const Board *board) {
    json_t *job = row_pick(row, "id kind state error warning ahead");
    json_object_set_new(job, "try_later", json_boolean(row_integer(row, "try_later")));
    g_autoptr(json_t) request = json_loads(row_text(row, "request"), 0, NULL);
    Address address = {.repository = (char *)row_text(row, "subject"),
                       .owner = (char *)row_text(request, "owner")};
    bool barred = address.owner && ledger_is_barred(ledger, &address);
    g_autoptr(json_t) match =
        row_text(row, "match") ? ledger_find_match(ledger, row_text(row, "match"), NULL) : NULL;
    json_object_update_new(job,
                           json_pack("{so ss? so? sn s[]}", "created_at",
                                     time_json(row_integer(row, "created_at")), "repo_url",
                                     barred ? NULL : row_text(request, "url"), "match",
                                     match ? public_match(ledger, match) : NULL, "bot", "best"));
    if (barred && row_text(row, "error")) /* which may quote the bot */
        json_object_set_new(job, "error",
                            json_string("the operator has retired this bot or its owner"));
    if (barred)
        json_object_set_new(job, "warning", json_null());
    if (row_text(row, "bot") && g_str_equal(row_text(row, "state"), "done"))
        add_submitted(job, ledger, row, board);
    return job;
}

/* Namesakes in an event are labelled by where they came from, which may be the operator's disk. */
static void hide_path(json_t *bot) {
    const char *label = row_text(bot, "label"), *name = row_text(bot, "name");
    if (!row_text(bot, "id") && !g_str_equal(label, name) &&
        !strstr(label + strlen(name), "(https://"))
        json_object_set_new(bot, "label",
                            json_sprintf("%s (%.8s)", name, row_text(bot, "source_hash")));
}

json_t *public_event(const Event *saved, const Board *board) {
    json_t *event = event_json(saved), *standings = json_object_get(event, "standings");
    for (size_t i = 0; i < json_array_size(standings); i++) {
        json_t *bot = json_array_get(standings, i);
        GHashTable *retired = board->retired;
        hide_path(bot);
        if (row_text(bot, "id") ? g_hash_table_lookup(retired, row_text(bot, "id")) != NULL
                                : g_hash_table_lookup(retired, row_text(bot, "name")) ||
                                      g_hash_table_lookup(retired, row_text(bot, "source_hash")))
            hide(bot);
    }
    json_object_update_new(
        event, json_pack("{ss so}", "name", saved->name, "played_at", time_json(saved->played_at)));
    return event;
}
