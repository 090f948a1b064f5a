/* The JSON API's reads. schema/openapi.yaml describes them. */
#include "web/server/exchange.h"

#include "ledger/bots.h"
#include "ledger/jobs.h"
#include "web/lists.h"

#include <microhttpd.h>

static bool read_number(Exchange *exchange, const char *name, gint64 most, gint64 *number) {
    const char *text = row_text(exchange->fields, name);
    return !text || g_ascii_string_to_signed(text, 10, 1, most, number, NULL) ||
           refuse(exchange, MHD_HTTP_BAD_REQUEST, "%s must be a whole number, from 1", name);
}

static json_t *paged(Exchange *exchange, const char *key, const json_t *rows) {
    gint64 page = 1, total = (gint64)json_array_size(rows);
    if (!read_number(exchange, "page", G_MAXINT, &page))
        return NULL;
    return json_pack("{so sI sI sI}", key, list_page(rows, (int)page), "total", (json_int_t)total,
                     "page", (json_int_t)page, "pages",
                     (json_int_t)MAX((total + PAGE_ROWS - 1) / PAGE_ROWS, 1));
}

static json_t *get_leaderboard(Exchange *exchange, const char *id) {
    const char *by = row_text(exchange->fields, "by");
    if (by && !g_str_equal(by, "llm") && !g_str_equal(by, "bot")) {
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "by must be bot or llm");
        return NULL;
    }
    const Board *board = exchange->visit.board;
    g_autoptr(json_t) standings =
        standings_json(g_strcmp0(by, "llm") == 0 ? board->models : board->bots);
    return paged(exchange, "standings", standings);
}

static json_t *get_bots(Exchange *exchange, const char *id) {
    g_autoptr(json_t) rows = ledger_list_bots(exchange->visit.ledger);
    g_autoptr(json_t) bots = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_array_append_new(bots, public_bot(json_array_get(rows, i), exchange->visit.board));
    return paged(exchange, "bots", bots);
}

static json_t *get_bot(Exchange *exchange, const char *id) {
    g_autoptr(json_t) row = ledger_find_bot(exchange->visit.ledger, id);
    return public_bot(row, exchange->visit.board);
}

static json_t *get_matches(Exchange *exchange, const char *id) {
    Ledger *ledger = exchange->visit.ledger;
    const char *bot_id = row_text(exchange->fields, "bot");
    g_autoptr(json_t) bot = bot_id ? get_bot(exchange, bot_id) : NULL;
    g_autoptr(json_t) hashes = bot ? ledger_version_hashes(ledger, bot_id) : NULL;
    gint64 before = G_MAXINT64;
    if ((bot_id && !bot) || !read_number(exchange, "before", G_MAXINT64, &before))
        return NULL;
    g_autoptr(json_t) rows = ledger_list_matches(ledger, hashes, before, PAGE_ROWS);
    return json_pack("{sI so sO?}", "total", (json_int_t)ledger_count_matches(ledger, hashes),
                     "matches", public_matches(ledger, rows), "before",
                     json_object_get(json_array_get(rows, PAGE_ROWS - 1), "number"));
}

static json_t *get_match(Exchange *exchange, const char *id) {
    g_autoptr(json_t) row = ledger_find_match(exchange->visit.ledger, id, NULL);
    return row ? public_match(exchange->visit.ledger, row) : NULL;
}

static json_t *get_job(Exchange *exchange, const char *id) {
    g_autoptr(json_t) row = ledger_find_job(exchange->visit.ledger, id);
    return row ? public_job(exchange->visit.ledger, row, exchange->visit.board) : NULL;
}

static json_t *get_health(Exchange *exchange, const char *id) {
    return json_pack("{ss si}", "status", "ok", "open_jobs",
                     ledger_count_open_jobs(exchange->visit.ledger));
}

static const struct {
    const char *name;
    bool takes_id;
    json_t *(*get)(Exchange *exchange, const char *id);
} READS[] = {
    {"leaderboard", false, get_leaderboard}, {"bots", false, get_bots},    {"bots", true, get_bot},
    {"matches", false, get_matches},         {"matches", true, get_match}, {"jobs", true, get_job},
    {"healthz", false, get_health},
};

void answer_api(Exchange *exchange, const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", 2);
    g_autoptr(json_t) value = NULL;
    for (size_t i = 0; parts[0] && i < G_N_ELEMENTS(READS); i++)
        if (g_str_equal(parts[0], READS[i].name) && READS[i].takes_id == (parts[1] != NULL))
            value = READS[i].get(exchange, parts[1]);
    if (value)
        reply_json(exchange, MHD_HTTP_OK, g_steal_pointer(&value));
    else if (!exchange->status)
        refuse(exchange, MHD_HTTP_NOT_FOUND, "there is nothing here, or it was retired");
}
