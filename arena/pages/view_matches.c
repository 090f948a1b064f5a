/* The list of matches, and the page of a single match. */
#include "views.h"

#include "pages/captions.h"
#include "pages/filter.h"
#include "pages/lists.h"
#include "replay/export.h"
#include "replay/story.h"

/* Returns one page of the unfiltered list. Matches are numbered without gaps, so the page's first
 * match is calculated from the page number, and a late page is as quick to read as the first. */
static json_t *all_matches(const Visit *visit, int page) {
    gint64 total = visit_is_live(visit) ? ledger_count_matches(visit->ledger, &(MatchFilter){0})
                                        : visit->included->len;
    json_t *pager = list_pager("matches", page, total);
    if (!pager)
        return NULL;
    MatchFilter filter = {.before = total + 1 - (gint64)(page - 1) * PAGE_ROWS};
    g_autoptr(GPtrArray) records =
        visit_is_live(visit) ? ledger_list_matches(visit->ledger, &filter, PAGE_ROWS) : NULL;
    return json_pack("{so so}", "pager", pager, "matches",
                     records ? list_matches(visit, records, WHOLE_LIST)
                             : list_matches(visit, visit->included, page_span(page, (guint)total)));
}

/* Returns one page of the matches that pass the filter. Their total is counted only if the filter
 * is limited to certain bots, because counting would otherwise read every match in the ledger. */
static json_t *filtered_matches(const Visit *visit, const MatchFilter *filter, const char *query) {
    g_autoptr(GPtrArray) records = ledger_list_matches(visit->ledger, filter, PAGE_ROWS + 1);
    const MatchRecord *last = records->len > PAGE_ROWS ? records->pdata[PAGE_ROWS - 1] : NULL;
    return json_pack(
        "{so so so? ss? ss}", "matches",
        list_matches(visit, records, (Span){.first = 0, .end = PAGE_ROWS}), "total",
        json_integer(filter->hashes ? ledger_count_matches(visit->ledger, filter) : 0), "older",
        last ? json_sprintf("%s&before=%" G_GINT64_FORMAT, query, last->number) : NULL, "newest",
        filter->before ? query : NULL, "no_fights", "No fight fits these filters.");
}

/* `labels` is an array of {value, label} pairs that ends with a NULL value. */
static json_t *word_options(const char *chosen, const char *const labels[][2]) {
    json_t *options = json_array();
    for (; (*labels)[0]; labels++)
        items_add(options, "{ss ss sb}", "value", (*labels)[0], "label", (*labels)[1], "chosen",
                  g_strcmp0(chosen, (*labels)[0]) == 0);
    return options;
}

static void add_limit(json_t *limits, const Visit *visit, const char *name, json_t *words) {
    items_add(limits, "{ss ss so}", "name", name, "value", visit_field(visit, name), "words",
              words);
}

/* Lists the query's filters for which the form has no drop-down list. The visitor can turn each
 * filter off. */
static json_t *other_limits(const Visit *visit, const MatchFilter *filter) {
    json_t *limits = json_array();
    const char *model = visit_field(visit, "model"), *version = visit_field(visit, "version"),
               *rival_version = visit_field(visit, "rival_version");
    const Event *event = filter->venue.event;
    if (filter->season)
        add_limit(limits, visit, "season",
                  json_sprintf("counted in season %" G_GINT64_FORMAT, filter->season));
    if (filter->event)
        add_limit(limits, visit, "event",
                  json_sprintf("of the event %s", event ? event->name : "that is not here"));
    for (int side = 0; event && side < SIDES; side++)
        if (filter->venue.entries[side] != NOBODY)
            add_limit(
                limits, visit, side ? "rival_entrant" : "entrant",
                json_sprintf(side ? "against %s" : "of %s",
                             entry_at(event->entries, filter->venue.entries[side])->who.label));
    if (model)
        add_limit(limits, visit, "model", json_sprintf("of %s against other models", model));
    if (version)
        add_limit(limits, visit, "version", json_sprintf("of the code %.12s", version));
    if (rival_version)
        add_limit(limits, visit, "rival_version",
                  json_sprintf("against the code %.12s", rival_version));
    return limits;
}

static json_t *filter_form(const Visit *visit, const MatchFilter *filter) {
    static const char *const results[][2] = {
        {"win", "Won"}, {"draw", "Drawn"}, {"loss", "Lost"}, {0}};
    static const char *const kinds[][2] = {{"ladder", "Ladder"},
                                           {"event", "Event"},
                                           {"challenge", "Challenge"},
                                           {"match", "Single match"},
                                           {0}};
    return json_pack("{sb s{so} s{so} s{so} s{so} so}", "lacks_side",
                     !filter->hashes && filter->outcome && !g_str_equal(filter->outcome, "draw"),
                     "bot", "options", bot_options(visit, visit_field(visit, "bot")), "rival",
                     "options", bot_options(visit, visit_field(visit, "rival")), "result",
                     "options", word_options(visit_field(visit, "result"), results), "kind",
                     "options", word_options(filter->kind, kinds), "limits",
                     other_limits(visit, filter));
}

json_t *view_matches(const Visit *visit, const Request *request) {
    g_auto(MatchFilter) filter = {0};
    if (!filter_read(visit, &filter, request->error))
        return NULL;
    g_autofree char *query = filter_query(visit);
    json_t *values = *query || filter.before ? filtered_matches(visit, &filter, query)
                                             : all_matches(visit, request->page);
    if (!values)
        return NULL;
    json_object_set_new(values, "title",
                        json_string(visit_is_live(visit) ? "Fights" : "Selected fights"));
    json_object_set_new(values, "filter",
                        visit_is_live(visit) ? filter_form(visit, &filter) : json_null());
    return values;
}

static json_t *match_values(const Visit *visit, const MatchRecord *record) {
    g_autoptr(Replay) outline = public_outline(record);
    g_autoptr(GString) viewer = g_string_new(NULL);
    g_autofree char *verdict = story_verdict(outline);
    g_autofree char *detail = story_detail(outline);
    g_autofree char *download = export_name(outline, record->id);
    g_auto(MatchCaptions) captioned = captions_for_page(visit, record);
    export_viewer(viewer, outline, &captioned.captions);
    json_t *title = json_sprintf("%s vs %s", public_identity(&record->sides[0]).label,
                                 public_identity(&record->sides[1]).label);
    json_t *values = match_card(visit, record), *events = json_array();
    for (guint i = 0; record->events && i < record->events->len; i++) {
        const Event *event = record->events->pdata[i];
        items_add(events, "{sI so}", "event", (json_int_t)event->id, "name",
                  text_json(event->name));
    }
    members_add(values, "{so sb sb}", "events", events, "has_card",
                visit_files(visit, record->id) >= FILES_WITH_CARD, "has_all_files",
                visit_files(visit, record->id) == FILES_ALL);
    members_add(values, "{so ss ss ss ss sb}", "title", title, "download", download, "verdict",
                verdict, "detail", detail, "viewer", viewer->str, "unlisted",
                record->kind == KIND_TRY);
    return values;
}

json_t *view_match(const Visit *visit, const Request *request) {
    if (request->page > 1)
        return NULL;

    g_autoptr(MatchRecord) record = visit_match(visit, request->id);
    return record ? match_values(visit, record) : NULL;
}

json_t *view_watch(const Visit *visit, const Request *request) {
    json_t *values = view_match(visit, request);
    json_object_set_new(values, "framed", json_true());
    return values;
}
