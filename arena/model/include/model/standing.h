/* A place in the standings of the ladder or an event. */
#pragma once

#include "coach/record.h"
#include "model/identity.h"

#include <stdbool.h>

typedef struct {
    Identity who;             /* for a model: its name three times, with no id or hash */
    int bots;                 /* for a model, how many it has; 0 for a bot */
    double rating, low, high; /* to a tenth */
    Record record;
    int rank;
    bool provisional, tied;
    GArray *twins; /* of Identity: the other bots with this code; or NULL */
    /* For a model: how many of its bots did not load, and the standard deviation of them all. */
    int failed;
    double deviation;
} Standing;

/* A model with one bot, whose rating says next to nothing of the model. */
static inline bool standing_gives_no_claim(const Standing *standing) {
    return standing->bots > 0 && standing->provisional;
}

static inline guint standing_twin_count(const Standing *standing) {
    return standing->twins ? standing->twins->len : 0;
}

static inline const Identity *standing_twin(const Standing *standing, guint index) {
    return &g_array_index(standing->twins, Identity, index);
}

/* An array of Standing that clears them. */
GArray *standings_new(void);

static inline Standing *standing_at(const GArray *standings, guint index) {
    return &g_array_index(standings, Standing, index);
}

enum { CROSS_TABLE_MOST = 40 };

/* The records of the first `size` standings against each other: the row's against the column. */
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
