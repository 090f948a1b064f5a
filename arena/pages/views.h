/* Each view function returns the values for one page's template, or NULL if there is no such
 * page. */
#pragma once

#include "pages/visit.h"

typedef struct {
    const char *id; /* NULL for a route that takes none */
    int page;
    GError **error; /* set if the query is invalid */
} Request;

json_t *view_leaderboard(const Visit *visit, const Request *request);
json_t *view_models(const Visit *visit, const Request *request);
json_t *view_model(const Visit *visit, const Request *request);
json_t *view_bots(const Visit *visit, const Request *request);
json_t *view_bot(const Visit *visit, const Request *request);
json_t *view_versions(const Visit *visit, const Request *request);
json_t *view_matches(const Visit *visit, const Request *request);
json_t *view_match(const Visit *visit, const Request *request);
json_t *view_watch(const Visit *visit, const Request *request);
json_t *view_events(const Visit *visit, const Request *request);
json_t *view_event(const Visit *visit, const Request *request);
json_t *view_entrants(const Visit *visit, const Request *request);
json_t *view_entrant(const Visit *visit, const Request *request);
json_t *view_bracket(const Visit *visit, const Request *request);
json_t *view_enter(const Visit *visit, const Request *request);
json_t *view_try(const Visit *visit, const Request *request);
json_t *view_player(const Visit *visit, const Request *request);
json_t *view_mine(const Visit *visit, const Request *request);
json_t *view_feed(const Visit *visit, const Request *request);
json_t *view_bot_feed(const Visit *visit, const Request *request);
json_t *view_badge(const Visit *visit, const Request *request);
json_t *view_challenge(const Visit *visit, const Request *request);
json_t *view_job(const Visit *visit, const Request *request);

/* Returns the ladder's bots as the options of a drop-down list. The bot with `chosen_id`, which may
 * be NULL, is selected. */
json_t *bot_options(const Visit *visit, const char *chosen_id);

/* Returns the values for templates/entry.html. */
json_t *entry_values(const Event *event, int index);
