/* Standings and events for the operator: as JSON, as tables, and for spreadsheets. */
#pragma once

#include "model/event.h"
#include "model/season.h"
#include "support/json.h"
#include "support/spreadsheet.h"

#define EMPTY_LADDER                                                                               \
    "The ladder has no bots yet. Add some with `botarena submit URL`, or hold an event:\n  "       \
    "botarena tournament rusher kiter dodger"

#define STANDING_COLUMNS "rank,name,llm,id,rating,low,high,wins,draws,losses,hp_margin"

/* The columns from the rating on. */
void spreadsheet_add_result(Spreadsheet *sheet, const Standing *row);

json_t *standing_json(const Standing *standing);
json_t *standings_json(const GArray *standings);
json_t *season_json(const Season *season, const GArray *standings);
json_t *event_json(const Event *event);

void print_standings(const GArray *standings);
void print_standings_csv(const GArray *standings);
void print_models(const GArray *standings);
void print_models_csv(const GArray *standings);
void print_cross_table(const GArray *standings, const CrossTable *cross_table);
