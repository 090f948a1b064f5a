/* Submitted bots as JSON and as tables. */
#pragma once

#include "ladder/place.h"
#include "ladder/submit.h"
#include "present/fields.h"

json_t *bot_json(const SubmittedBot *bot, Audience audience);
/* The standing may be NULL. Do not call this for a retired bot. */
json_t *public_bot_json(const SubmittedBot *bot, const Standing *standing);
json_t *bots_json(const GPtrArray *bots);
void print_bots(const GPtrArray *bots);

/* `placement` is NULL if the bot was registered but not placed on the ladder. */
json_t *submission_json(const Registration *registration, const Placement *placement,
                        const char *home);
void print_submission(const Registration *registration, const Placement *placement);
