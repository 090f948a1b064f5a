/* Long lists, cut into pages and dressed for the templates. */
#pragma once

#include "ledger/row.h"

enum { PAGE_ROWS = 50 };

/* Copies of one page's rows. */
json_t *list_page(const json_t *rows, int page);

/* The links between the pages under a path. NULL if the page is past the last. */
json_t *list_pager(const char *path, int page, gint64 total);

/* One page of standings, with rounded numbers and the geometry of each interval's bar. */
json_t *list_standings(const json_t *standings, int page);

/* Takes over an array of public matches, and adds how each is told in a list. */
json_t *list_matches(json_t *matches);

/* "+12.5" */
json_t *signed_json(double number);
