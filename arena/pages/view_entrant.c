/* One entrant of an event: its matches against each rival, and the report on them. */
#include "views.h"

#include "authoring/review.h"
#include "coach/feedback.h"
#include "ledger/events.h"
#include "ledger/matches.h"
#include "ledger/names.h"
#include "ledger/sources.h"
#include "pages/lists.h"

typedef struct {
    int rival;          /* an entry's index; in a league, the first entry with that code */
    GPtrArray *matches; /* an array of borrowed EventMatch */
} Meeting;

typedef struct {
    const Visit *visit;
    const Event *event;
    const Entry *entry;
    int index; /* the index of `entry` in the event */
    gint64 source;
    GPtrArray *matches; /* an array of EventMatch */
    GArray *meetings;   /* an array of Meeting, in the order of the standings */
} Career;

static void clear_meeting(void *meeting) {
    g_ptr_array_unref(((Meeting *)meeting)->matches);
}

static int side_in(const Career *career, const EventMatch *match) {
    return match->sources[0] != career->source;
}

/* Returns the entries that entry `index` could have met, as indexes in the order of the standings.
 * In a league, these are all the ranked entries, with twins listed once. In a knockout, twins are
 * paired separately, so only this entry's own opponents are listed. */
static GArray *rivals_of(const Event *event, int index) {
    g_autofree int *by_standing = g_new0(int, event->standings->len);
    for (int i = event->entrants - 1; event->format != EVENT_KNOCKOUT && i >= 0; i--)
        if (entry_at(event->entries, i)->standing != NOBODY)
            by_standing[entry_at(event->entries, i)->standing] = i + 1;
    for (guint i = 0; i < event->ties->len; i++) {
        const int *sides = event_tie(event, i)->sides;
        int rival = sides[0] + sides[1] - index;
        if (sides[1] != NOBODY && (sides[0] == index || sides[1] == index))
            by_standing[entry_at(event->entries, rival)->standing] = rival + 1;
    }
    GArray *rivals = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < event->standings->len; i++)
        if (by_standing[i])
            g_array_append_vals(rivals, &(int){by_standing[i] - 1}, 1);
    return rivals;
}

static Career career_read(const Visit *visit, const Event *event, int index) {
    const Entry *entry = entry_at(event->entries, index);
    Career career = {.visit = visit,
                     .event = event,
                     .entry = entry,
                     .index = index,
                     .source = ledger_find_source(visit->ledger, entry->who.source_hash)};
    career.matches = ledger_event_matches(visit->ledger, event->id, career.source);
    career.meetings = g_array_new(FALSE, FALSE, sizeof(Meeting));
    g_array_set_clear_func(career.meetings, clear_meeting);
    g_autoptr(GHashTable) by_rival =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < career.matches->len; i++) {
        EventMatch *match = career.matches->pdata[i];
        void *rival = GSIZE_TO_POINTER(match->sources[1 - side_in(&career, match)]);
        if (!g_hash_table_contains(by_rival, rival))
            g_hash_table_insert(by_rival, rival, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_rival, rival), match);
    }
    g_autoptr(GArray) rivals = rivals_of(event, index);
    for (guint i = 0; i < rivals->len; i++) {
        int rival = g_array_index(rivals, int, i);
        gint64 source =
            ledger_find_source(visit->ledger, entry_at(event->entries, rival)->who.source_hash);
        GPtrArray *matches = g_hash_table_lookup(by_rival, GSIZE_TO_POINTER(source));
        if (matches)
            g_array_append_vals(career.meetings,
                                &(Meeting){.rival = rival, .matches = g_ptr_array_ref(matches)}, 1);
    }
    return career;
}

static void career_clear(Career *career) {
    g_array_unref(career->meetings);
    g_ptr_array_unref(career->matches);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Career, career_clear)

/* Returns the chip (a small win, draw or loss marker) for a match. Also adds the match to `record`,
 * whose `hp_margin` is left as a sum for the caller to turn into a mean. */
static json_t *chip(const Career *career, int rival, const EventMatch *match, Record *record) {
    Venue venue = venue_of_event(career->event, career->index, rival);
    g_autoptr(MatchRecord) named = visit_match_at(career->visit, match->id, &venue);
    const Result *result = &match->result;
    int side = side_in(career, match);
    bool drawn = result->winner == WINNER_DRAW, won = (int)result->winner == side;
    ++*(drawn ? &record->draws : won ? &record->wins : &record->losses);
    record->hp_margin += result_margin(result, side);
    const char *outcome = drawn ? "Draw" : won ? "Win" : "Loss";
    return json_pack("{ss? ss ss# so}", "slug", named ? visit_link(career->visit, named) : NULL,
                     "outcome", outcome, "letter", outcome, 1, "detail",
                     json_sprintf("%g to %g, on seed %" G_GINT64_FORMAT " as side %c",
                                  result->hp[side], result->hp[1 - side], match->seed, 'A' + side));
}

static json_t *meeting_row(const Career *career, const Meeting *meeting) {
    const Event *event = career->event;
    Record record = {0};
    json_t *chips = json_array();
    for (guint i = 0; i < meeting->matches->len; i++)
        json_array_append_new(chips,
                              chip(career, meeting->rival, meeting->matches->pdata[i], &record));
    record.hp_margin /= meeting->matches->len;
    json_t *row = record_values(career->visit, &record, NULL);
    const Entry *rival = entry_at(event->entries, meeting->rival);
    members_add(row, "{si so so}", "rival", rival->standing + 1, "names",
                list_names(&(Listing){career->visit, event}, event_standing(event, rival)), "chips",
                chips);
    return row;
}

static Replay *read_replay(const void *context, const PastMatch *match) {
    const Career *career = context;
    const Visit *visit = career->visit;
    const Meeting *meeting =
        &g_array_index(career->meetings, Meeting, match->index / SIDES / career->event->seeds);
    Venue venue = venue_of_event(career->event, career->index, meeting->rival);
    g_autoptr(MatchRecord) record = ledger_match_numbered(visit->ledger, match->number);
    return record && ledger_name_match(visit->ledger, record, &venue)
               ? visit_replay(visit, record, NULL)
               : NULL;
}

static GArray *past_matches(const Career *career) {
    const Event *event = career->event;
    GArray *past = g_array_new(FALSE, FALSE, sizeof(PastMatch));
    for (guint rival = 0; rival < career->meetings->len; rival++) {
        const GPtrArray *matches = g_array_index(career->meetings, Meeting, rival).matches;
        for (guint i = 0; i < matches->len; i++) {
            const EventMatch *match = matches->pdata[i];
            gint64 seed = CLAMP(match->seed - event->first_seed, 0, event->seeds - 1);
            int index = ((int)rival * event->seeds + (int)seed) * SIDES + side_in(career, match);
            g_array_append_vals(
                past,
                &(PastMatch){.index = index, .result = match->result, .number = match->number}, 1);
        }
    }
    return past;
}

static void add_remarks(json_t *lines, const Observation *observations) {
    for (int i = 0; i < arrlen(observations); i++) {
        const Observation *observation = &observations[i];
        json_array_append_new(lines, json_sprintf(observation->cause ? "%d %s." : "%d× %s",
                                                  observation->count, observation->message));
    }
}

static json_t *report_values(const Career *career) {
    const Event *event = career->event;
    g_autofree Bot *rivals = g_new0(Bot, career->meetings->len);
    g_autoptr(GPtrArray) opponents = g_ptr_array_new();
    for (guint i = 0; i < career->meetings->len; i++) {
        rivals[i].name =
            entry_at(event->entries, g_array_index(career->meetings, Meeting, i).rival)->who.label;
        g_ptr_array_add(opponents, &rivals[i]);
    }
    g_autoptr(GArray) matches = past_matches(career);
    PracticePlan practice = {.bot = &(Bot){.name = career->entry->who.label},
                             .opponents = opponents,
                             .rules = &event->rules,
                             .first_seed = event->first_seed,
                             .seeds = event->seeds};
    g_auto(Review) review = review_matches(&(ReviewPlan){
        .practice = practice, .matches = matches, .read = read_replay, .context = career});
    json_t *lines = json_array();
    add_remarks(lines, review.report->problems);
    add_remarks(lines, review.report->reasons);
    g_autofree char *gaps = feedback_gaps(review.report);
    return json_pack("{so so ss?}", "markdown", text_json(review.markdown), "observations", lines,
                     "gaps", gaps);
}

/* Returns false if the requested page is past the last page. */
static bool add_career(json_t *values, const Career *career, const Request *request) {
    g_autofree char *path = g_strconcat("entrant/", request->id, NULL);
    json_t *pager = list_pager(path, request->page, career->meetings->len), *rows = json_array();
    Span span = page_span(request->page, career->meetings->len);
    for (guint i = span.first; i < span.end; i++)
        json_array_append_new(rows,
                              meeting_row(career, &g_array_index(career->meetings, Meeting, i)));

    members_add(values, "{so? so so}", "pager", pager, "by_rival", section_named("meetings", rows),
                "standings",
                list_standing(&(Listing){career->visit, career->event, .entry = career->entry},
                              event_standing(career->event, career->entry)));
    if (request->page == 1 && career->entry->bot_name && career->meetings->len > 0)
        json_object_set_new(values, "report", report_values(career));
    return pager != NULL;
}

static json_t *later_events(const Visit *visit, const Event *event, int number) {
    g_autoptr(GPtrArray) entries = ledger_later_entries(visit->ledger, event->id, number);
    json_t *links = json_array();
    for (guint i = 0; i < entries->len; i++) {
        const LaterEntry *later = entries->pdata[i];
        items_add(links, "{so so}", "name", text_json(later->event_name), "link",
                  json_sprintf("entrant/%d-%d", (int)later->event, later->number));
    }
    return section_named("events", links);
}

/* The request's id is the event's number and the entry's number, as in 2-17. */
json_t *view_entrant(const Visit *visit, const Request *request) {
    g_auto(GStrv) parts = g_strsplit(request->id, "-", 2);
    g_autoptr(Event) owned = NULL;
    const Event *event = g_strv_length(parts) == 2 ? visit_event(visit, parts[0], &owned) : NULL;
    gint64 number;
    if (!event || event->entrants == 0 ||
        !g_ascii_string_to_signed(parts[1], 10, 1, event->entrants, &number, NULL))
        return NULL;
    const Entry *entry = entry_at(event->entries, (int)number - 1);
    g_autoptr(json_t) values = json_pack(
        "{so so sI so si ss?}", "title", text_json(entry->who.label), "entry",
        entry_values(event, (int)number - 1), "event", (json_int_t)event->id, "event_name",
        text_json(event->name), "place", entry->place, "bot_id", entry->who.id);
    json_object_set_new(values, "summary", json_sprintf("An entrant of %s.", event->name));
    json_object_set_new(values, "later", later_events(visit, event, (int)number));
    if (entry->standing == NOBODY)
        return request->page == 1 ? g_steal_pointer(&values) : NULL;
    g_auto(Career) career = career_read(visit, event, (int)number - 1);
    return add_career(values, &career, request) ? g_steal_pointer(&values) : NULL;
}
