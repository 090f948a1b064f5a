/* Splits long lists into pages, and turns their rows into values for the templates. */
#pragma once

#include "pages/visit.h"

enum { PAGE_ROWS = 50 };

/* A range of indexes in a list. `first` is included and `end` is not. */
typedef struct {
    guint first, end;
} Span;

Span page_span(gint64 page, guint total);
gint64 page_count(gint64 total);

/* Returns the previous and next links for a page of the list at `path`. Returns NULL if `page` is
 * past the last page. */
json_t *list_pager(const char *path, int page, gint64 total);

/* Says which matches the rows of a standings table link to: the matches of `event` or of
 * `past_season`, or, if neither is set, the matches of the current season. */
typedef struct {
    const Visit *visit;
    const Event *event;
    gint64 past_season;
    /* Bots or entries with the same code share a row. On the page of one of them, set `bot_id` or
     * `entry` so that the row links to that bot's or entry's matches. */
    const char *bot_id;
    const Entry *entry;
} Listing;

/* Returns table rows, each with rounded numbers and the geometry of the bar that shows its rating
 * interval. `standings` is an array of pointers to Standing. */
json_t *list_standing_rows(const Listing *listing, const GPtrArray *standings, Span span);

/* Like list_standing_rows, but for an array of Standing and for a single standing. list_standing
 * returns no rows if `standing` is NULL. */
json_t *list_standings(const Listing *listing, const GArray *standings, Span span);
json_t *list_standing(const Listing *listing, const Standing *standing);

/* Returns a section with the first page of the models' standings, or JSON null if there are fewer
 * than two models. */
json_t *list_models(const Listing *listing, const GArray *models);

/* The path of an entry's page. */
json_t *entry_link(const Event *event, int entry);

/* Returns the index of the first entry that belongs to the given standing. */
int entry_of_standing(const Event *event, guint standing);

/* Returns the names of the bots or entries that share a row, each with its link and its model. */
json_t *list_names(const Listing *listing, const Standing *standing);

/* Cards for templates/event_cards.html, from a list of events. */
json_t *list_events(const GPtrArray *events, Span span);

/* Returns the values for templates/record.html. Takes ownership of `query`, the URL query that
 * lists the record's matches. */
json_t *record_values(const Visit *visit, const Record *record, char *query);

/* Returns the id of a model's page, or JSON null if the model has no page. */
json_t *model_link(const Visit *visit, const char *llm);

/* Returns a match's public JSON, plus the fields that describe the match in a list. */
json_t *match_card(const Visit *visit, const MatchRecord *record);

/* Like match_card, but the bots are named as they are in the current season. */
json_t *ladder_card(const Visit *visit, const MatchRecord *record);

/* `records` may be NULL. */
json_t *list_matches(const Visit *visit, const GPtrArray *records, Span span);

/* Returns a page section, {name: rows}, or JSON null if there are no rows. Takes ownership of
 * `rows`. */
json_t *section_named(const char *name, json_t *rows);

#define WHOLE_LIST ((Span){0, G_MAXUINT})

/* Returns the values for templates/rules.html. */
json_t *rules_values(const Rules *rules);

/* Returns a JSON string with a sign and one decimal place, such as "+12.5". */
json_t *signed_json(double number);
