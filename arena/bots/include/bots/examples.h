/* The bots in bots-examples/, which are built into the program. */
#pragma once

#include "engine/rules.h"
#include "model/bot.h"
#include "model/identity.h"

/* Before an example's name: its "URL" on a ladder, and a BOT that no folder can stand in for. */
#define EXAMPLE_SCHEME "example:"

GPtrArray *example_names(void);

bool bot_is_example(const char *name);

/* True of an example's code under the model that the example declares. */
bool example_has_identity(const Identity *who);

/* NULL if none has that name. */
Bot *bot_from_example(const char *name);

/* Strong bots, each for one kind of rules. No practice plays them unless it is asked to, but
 * bot_from_example takes their names too. This gives the name of those rules, or NULL for any other
 * bot. */
const char *rival_rules(const char *name);
/* Of those that suit the rules, or with NULL of all, each after EXAMPLE_SCHEME. */
GPtrArray *rival_names(const Rules *rules);
