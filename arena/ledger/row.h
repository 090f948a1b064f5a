/* What the ledger reads comes as JSON objects, keyed by column. These read one column of a row. */
#pragma once

#include "replay/rules_json.h"

/* NULL if the column is. */
const char *row_text(const json_t *row, const char *column);
gint64 row_integer(const json_t *row, const char *column);
double row_number(const json_t *row, const char *column);

/* The column `a_NAME` or `b_NAME`, borrowed. */
json_t *row_side(const json_t *row, int side, const char *name);

/* A new object with some of the columns, named with spaces between them. */
json_t *row_pick(const json_t *row, const char *columns);

/* Takes over an array of rows, and gives its first or NULL. */
json_t *rows_first(json_t *rows);

#include "model/identity.h"

/* It borrows from the row. */
static inline Identity row_identity(const json_t *row) {
    return (Identity){(char *)row_text(row, "id"), (char *)row_text(row, "name"),
                      (char *)row_text(row, "label"), (char *)row_text(row, "llm"),
                      (char *)row_text(row, "source_hash")};
}
#define ledger_load_row(ledger, row, error)                                                        \
    ledger_load_bot(ledger, (Identity[]){row_identity(row)}, error)
