/* Long lists, cut into pages and dressed for the templates. */
#pragma once

#include "present/public.h"

enum { PAGE_ROWS = 50 };

/* Some places of a list: from `first` up to, but not with, `end`. */
typedef struct {
    guint first, end;
} Span;

Span page_span(gint64 page, guint total);
gint64 page_count(gint64 total);

/* The links between the pages under a path. NULL if the page is past the last. */
json_t *list_pager(const char *path, int page, gint64 total);

/* With rounded numbers and the geometry of each interval's bar. */
json_t *list_standings(const Standing *standings, Span span);

/* The same for one standing, or for NULL, none. */
json_t *list_standing(const Standing *standing);

/* A public match, with how it is told in a list. */
json_t *match_card(const MatchRecord *record);
json_t *list_matches(const GPtrArray *records, Span span);

/* "+12.5" */
json_t *signed_json(double number);
