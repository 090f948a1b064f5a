/* How the ladder has changed from run to run. */
#pragma once

#include <glib.h>

/* Where one run left a bot. */
typedef struct {
    char *bot;
    int rank; /* 0 once it has left the ladder */
    int rating;
    int version; /* from 1 */
    gint64 run, season, ended_at;
} Ranking;

void ranking_free(Ranking *place);

/* A bot that a run moved, or that passed another in it. */
typedef struct {
    char *bot, *label;
    gint64 run, ended_at;
    int old_rank, rank; /* the first is 0 for a newcomer */
} Move;

void move_free(Move *move);
