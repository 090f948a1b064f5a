/* The GET handlers of the JSON API. schema/openapi.yaml describes them. */
#include "handlers.h"

#include "addresses.h"
#include "ledger/backup.h"
#include "ledger/events.h"
#include "ledger/home.h"
#include "ledger/jobs.h"
#include "pages/filter.h"
#include "pages/lists.h"

#include <microhttpd.h>
#include <sys/statvfs.h>
#include <time.h>

static bool read_number(Exchange *exchange, const char *name, gint64 most, gint64 *number) {
    const char *text = member_text(exchange->visitor.visit.fields, name);
    return !text || g_ascii_string_to_signed(text, 10, 1, most, number, NULL) ||
           refuse(exchange, MHD_HTTP_BAD_REQUEST, "%s must be a whole number, from 1", name);
}

/* Returns the requested page of a list of `total` items. `row` returns one item's public JSON. */
static json_t *paged(Exchange *exchange, const char *key, const void *list, guint total,
                     json_t *(*row)(const Visit *visit, const void *list, guint index)) {
    gint64 page = 1;
    if (!read_number(exchange, "page", G_MAXINT, &page))
        return NULL;
    Span span = page_span(page, total);
    json_t *rows = json_array();
    for (guint i = span.first; i < span.end; i++)
        json_array_append_new(rows, row(&exchange->visitor.visit, list, i));
    return json_pack("{so sI sI sI}", key, rows, "total", (json_int_t)total, "page",
                     (json_int_t)page, "pages", (json_int_t)page_count(total));
}

static json_t *standing_row(const Visit *visit, const void *standings, guint index) {
    return standing_json(standing_at(standings, index), FOR_PUBLIC);
}

static json_t *bot_row(const Visit *visit, const void *bots, guint index) {
    const SubmittedBot *bot = ((const GPtrArray *)bots)->pdata[index];
    return public_bot_json(bot, visit_standing(visit, bot));
}

json_t *get_leaderboard(Exchange *exchange, const char *id) {
    const char *by = member_text(exchange->visitor.visit.fields, "by");
    if (by && !g_str_equal(by, "llm") && !g_str_equal(by, "bot")) {
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "by must be bot or llm");
        return NULL;
    }
    const Board *board = exchange->visitor.visit.board;
    gint64 season = board->season;
    if (!read_number(exchange, "season", G_MAXINT, &season))
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(SeasonStandings) past = visit_past_season(&exchange->visitor.visit, season, &error);
    if (error)
        reply_refusal(exchange, refusal_for_host(error));
    if (!past && season != board->season)
        return NULL;
    const GArray *bots = past ? past->bots : board->bots,
                 *models = past ? past->models : board->models;
    const GArray *standings = g_strcmp0(by, "llm") == 0 ? models : bots;
    json_t *page = paged(exchange, "standings", standings, standings->len, standing_row);
    members_add(page, "{sI so sb}", "season", (json_int_t)season, "ended_at",
                past ? time_json(past->season.ended_at) : json_null(), "rebuilt",
                past && past->season.rebuilt);
    return page;
}

json_t *get_bots(Exchange *exchange, const char *id) {
    g_autoptr(GPtrArray) bots = filter_bots(&exchange->visitor.visit);
    return paged(exchange, "bots", bots, bots->len, bot_row);
}

json_t *get_bot(Exchange *exchange, const char *id) {
    g_autoptr(SubmittedBot) bot = visit_bot(&exchange->visitor.visit, id);
    return bot ? public_bot_json(bot, visit_standing(&exchange->visitor.visit, bot)) : NULL;
}

json_t *get_matches(Exchange *exchange, const char *id) {
    Ledger *ledger = exchange->visitor.visit.ledger;
    g_auto(MatchFilter) filter = {0};
    g_autoptr(GError) error = NULL;
    if (!filter_read(&exchange->visitor.visit, &filter, &error)) {
        if (error)
            refuse(exchange, MHD_HTTP_BAD_REQUEST, "%s", error->message);
        return NULL;
    }
    g_autoptr(GPtrArray) records = ledger_list_matches(ledger, &filter, PAGE_ROWS);
    const MatchRecord *last = records->len == PAGE_ROWS ? records->pdata[PAGE_ROWS - 1] : NULL;
    /* `total` is null for a season filter that names no bot, because counting all of a season's
     * matches would take seconds in a large arena. */
    json_t *total = filter.season && !filter.hashes
                        ? json_null()
                        : json_integer(ledger_count_matches(ledger, &filter));
    return json_pack("{so so so?}", "total", total, "matches", public_matches_json(records),
                     "before", last ? json_integer(last->number) : NULL);
}

json_t *get_match(Exchange *exchange, const char *id) {
    g_autoptr(MatchRecord) record = visit_match(&exchange->visitor.visit, id);
    return record ? public_match_json(record) : NULL;
}

static json_t *event_row(const Visit *visit, const void *events, guint index) {
    return public_event_json(((const GPtrArray *)events)->pdata[index]);
}

json_t *get_events(Exchange *exchange, const char *id) {
    g_autoptr(GPtrArray) events = ledger_list_public_events(exchange->visitor.visit.ledger);
    return paged(exchange, "events", events, events->len, event_row);
}

json_t *get_event(Exchange *exchange, const char *id) {
    g_autoptr(Event) owned = NULL;
    const Event *event = visit_event(&exchange->visitor.visit, id, &owned);
    return event ? public_results_json(event) : NULL;
}

json_t *get_job(Exchange *exchange, const char *id) {
    g_auto(JobOutcome) outcome = visit_find_job(&exchange->visitor.visit, id);
    return outcome.job ? public_job_json(&outcome) : NULL;
}

static bool check_can_write(Server *server, GError **error) {
    return home_check_room(server->settings->home, error) &&
           (!g_atomic_int_get(&server->is_locked_out) ||
            fail(error, FAILURE_HOST,
                 "cannot write to the ledger: another process keeps it locked"));
}

json_t *get_health(Exchange *exchange, const char *id) {
    g_autoptr(GError) error = NULL;
    if (!check_can_write(exchange->visitor.server, &error)) {
        reply_refusal(exchange, refusal_for_host(error));
        return NULL;
    }
    Ledger *ledger = exchange->visitor.visit.ledger;
    LadderHealth health = ledger_ladder_health(ledger);
    gint64 backed_up = last_backup_time(ledger_home(ledger));
    struct statvfs disk = {0};
    statvfs(ledger_home(ledger), &disk);
    return json_pack("{ss si so si sI so}", "status", "ok", "open_jobs",
                     ledger_count_open_jobs(ledger), "last_tournament_at",
                     health.last_tournament_at ? time_json(health.last_tournament_at) : json_null(),
                     "failing_refreshes", health.failing_refreshes, "free_disk_bytes",
                     (json_int_t)disk.f_bavail * (json_int_t)disk.f_frsize,
                     "last_backup_age_seconds",
                     backed_up ? json_integer(MAX(time(NULL) - backed_up, 0)) : json_null());
}
json_t *get_connector(Exchange *exchange, const char *id) {
    const Visitor *visitor = &exchange->visitor;
    g_autofree char *ticket = address_ticket(visitor->server->secret, visitor->address);
    return json_pack("{ss++}", "url", visitor->visit.base_url, "/mcp/", ticket);
}
