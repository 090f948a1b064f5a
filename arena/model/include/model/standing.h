/* A place in the standings of the ladder or an event. */
#pragma once

#include "coach/record.h"
#include "model/identity.h"

#include <stdbool.h>

typedef struct {
    /* A standing may describe a language model instead of a bot. The name, label and llm then all
     * hold the model's name, and there is no id or hash. */
    Identity who;
    int bots;                 /* For a language model, the number of its bots. 0 for a bot. */
    double rating, low, high; /* Rounded to one decimal place. */
    Record record;
    int rank;
    bool provisional, tied;
    GArray *twins; /* An array of Identity: the other bots with the same code. May be NULL. */
    /* For a language model: the number of its bots that did not load, and the standard deviation of
     * its bots' ratings. */
    int failed;
    double deviation;
} Standing;

/* Returns true for a language model with only one bot, whose rating says almost nothing about the
 * model. */
static inline bool standing_gives_no_claim(const Standing *standing) {
    return standing->bots > 0 && standing->provisional;
}

static inline guint standing_twin_count(const Standing *standing) {
    return standing->twins ? standing->twins->len : 0;
}

static inline const Identity *standing_twin(const Standing *standing, guint index) {
    return &g_array_index(standing->twins, Identity, index);
}

/* Returns an empty array of Standing that clears its elements. */
GArray *standings_new(void);

static inline Standing *standing_at(const GArray *standings, guint index) {
    return &g_array_index(standings, Standing, index);
}

enum { CROSS_TABLE_MOST = 40 };

/* The head-to-head records of the first `size` standings. Each cell is the record of its row
 * against its column. */
typedef struct {
    guint size;
    Record *cells;
} CrossTable;

CrossTable cross_table_new(guint size);
void cross_table_clear(CrossTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CrossTable, cross_table_clear)

static inline Record *cross_table_cell(const CrossTable *table, guint row, guint column) {
    return &table->cells[row * table->size + column];
}

/* Rounds a rating to whole points, as every page and table shows it. */
int rating_points(double rating);
