/* The history of the ladder's ranks. A `run` is one recorded update of the standings, such as after
 * a tournament or after a new bot's first matches. */
#pragma once

#include <glib.h>

/* A bot's rank and rating after one update of the standings. */
typedef struct {
    char *bot;
    int rank; /* 0 once it has left the ladder */
    int rating;
    int version; /* from 1 */
    gint64 run, season, ended_at;
} Ranking;

void ranking_free(Ranking *place);

/* A bot whose rank changed, or that overtook another bot, in one update of the standings. */
typedef struct {
    char *bot, *label;
    gint64 run, ended_at;
    int old_rank, rank; /* `old_rank` is 0 for a newcomer. */
} Move;

void move_free(Move *move);
