/* Long lists, cut into pages and dressed for the templates. */
#pragma once

#include "pages/visit.h"

enum { PAGE_ROWS = 50 };

/* Some places of a list: from `first` up to, but not with, `end`. */
typedef struct {
    guint first, end;
} Span;

Span page_span(gint64 page, guint total);
gint64 page_count(gint64 total);

/* The links between the pages under a path. NULL if the page is past the last. */
json_t *list_pager(const char *path, int page, gint64 total);

/* Where the rows of some standings lead: to the matches of this event or past season, and with
 * neither, to those of the current season. */
typedef struct {
    const Visit *visit;
    const Event *event;
    gint64 past_season;
    /* On the page of one of those who share a row, its links lead to that one's matches. */
    const char *bot_id;
    const Entry *entry;
} Listing;

/* With rounded numbers and the geometry of each interval's bar. The array is of pointers. */
json_t *list_standing_rows(const Listing *listing, const GPtrArray *standings, Span span);

/* The same for an array of Standing; and for one standing, or for NULL, none. */
json_t *list_standings(const Listing *listing, const GArray *standings, Span span);
json_t *list_standing(const Listing *listing, const Standing *standing);

/* A section with the first page of some models' standings, or null if there are not two to compare.
 */
json_t *list_models(const Listing *listing, const GArray *models);

/* The path of an entry's page. */
json_t *entry_link(const Event *event, int entry);

/* The first entry that has a standing's code. */
int entry_of_standing(const Event *event, guint standing);

/* Every bot or entry in a row, each with its link and its model. */
json_t *list_names(const Listing *listing, const Standing *standing);

/* Cards for templates/event_cards.html, from a list of events. */
json_t *list_events(const GPtrArray *events, Span span);

/* What templates/record.html shows. It takes over the query that finds the matches. */
json_t *record_values(const Visit *visit, const Record *record, char *query);

/* The id of a model's page, or null if it has none. */
json_t *model_link(const Visit *visit, const char *llm);

/* A public match, with how it is told in a list. */
json_t *match_card(const Visit *visit, const MatchRecord *record);

/* The same, under the names of the current season. */
json_t *ladder_card(const Visit *visit, const MatchRecord *record);

/* The array may be NULL. */
json_t *list_matches(const Visit *visit, const GPtrArray *records, Span span);

/* Takes over some rows, and gives a section of a page that has them, or null if there are none. */
json_t *section_named(const char *name, json_t *rows);

#define WHOLE_LIST ((Span){0, G_MAXUINT})

/* What templates/rules.html shows. */
json_t *rules_values(const Rules *rules);

/* "+12.5" */
json_t *signed_json(double number);
