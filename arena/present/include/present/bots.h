/* Submitted bots for the operator. */
#pragma once

#include "ladder/place.h"
#include "ladder/submit.h"
#include "support/json.h"

json_t *bot_json(const SubmittedBot *bot);
json_t *bots_json(const GPtrArray *bots);
void print_bots(const GPtrArray *bots);

/* The placement is NULL for a bot that was only registered. */
json_t *submission_json(const Registration *registration, const Placement *placement,
                        const char *home);
void print_submission(const Registration *registration, const Placement *placement);
