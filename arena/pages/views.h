/* The values of each page's template. Each is NULL if there is no such page. */
#pragma once

#include "pages/visit.h"

json_t *view_leaderboard(const Visit *visit, const char *id, int page);
json_t *view_models(const Visit *visit, const char *id, int page);
json_t *view_matches(const Visit *visit, const char *id, int page);
json_t *view_match(const Visit *visit, const char *id, int page);
json_t *view_bot(const Visit *visit, const char *id, int page);
json_t *view_events(const Visit *visit, const char *id, int page);
json_t *view_event(const Visit *visit, const char *id, int page);
json_t *view_enter(const Visit *visit, const char *id, int page);
json_t *view_challenge(const Visit *visit, const char *id, int page);
json_t *view_job(const Visit *visit, const char *id, int page);
