/* Standings for the operator: as JSON, as tables, and for spreadsheets. */
#pragma once

#include "model/season.h"
#include "model/standing.h"
#include "present/fields.h"
#include "support/spreadsheet.h"

#define EMPTY_LADDER                                                                               \
    "The ladder has no bots yet. Add some with `botarena submit URL`, or hold an event:\n  "       \
    "botarena tournament rusher kiter dodger"

#define STANDING_COLUMNS "rank,name,llm,id,rating,low,high,wins,draws,losses,hp_margin"

/* Adds the STANDING_COLUMNS from `rating` onwards. `row` is NULL for an entrant that did not
 * play. */
void spreadsheet_add_result(Spreadsheet *sheet, const Standing *row);

#define NO_MODELS "No model has a bot here that counts. The example bots count for no model."

json_t *record_json(const Record *record);
json_t *standing_json(const Standing *standing, Audience audience);
json_t *standings_json(const GArray *standings);

/* Returns sentences that say which of the top twelve models are clearly ahead of which others,
 * judged by their rating intervals. */
json_t *claims_json(const GArray *models);
json_t *season_json(const Season *season, const GArray *standings);

void print_standings(const GArray *standings);
void print_standings_csv(const GArray *standings);
void print_models(const GArray *standings);
void print_models_csv(const GArray *standings);
void print_cross_table(const GArray *standings, const CrossTable *cross_table);
