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
    /* Twins share a row. On one twin's own page, set `bot_id` (for a ladder bot) or `entry` (for an
     * event), so that the row links to that twin's matches. */
    const char *bot_id;
    const Entry *entry;
} Listing;

/* Returns table rows, each with rounded numbers and the geometry of the bar that shows its rating
 * interval. `standings` is an array of pointers to Standing. */
json_t *list_standing_rows(const Listing *listing, const GPtrArray *standings, Span span);

/* Variants of list_standing_rows. list_standings takes an array of Standing. list_standing takes a
 * single standing, and returns no rows if it is NULL. */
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

/* Returns the values for templates/event_cards.html: one card for each event in `span`. */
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

/* Returns a match_card for each record in `span`. `records` may be NULL. */
json_t *list_matches(const Visit *visit, const GPtrArray *records, Span span);

/* Returns a page section, {name: rows}, or JSON null if there are no rows. Takes ownership of
 * `rows`. */
json_t *section_named(const char *name, json_t *rows);

#define WHOLE_LIST ((Span){0, G_MAXUINT})

/* Returns the values for templates/rules.html. */
json_t *rules_values(const Rules *rules);

/* Returns a JSON string with a sign and one decimal place, such as "+12.5". */
json_t *signed_json(double number);
