/* The bots in bots-examples/, which are built into the program. */
#pragma once

#include "engine/rules.h"
#include "model/bot.h"
#include "model/identity.h"

/* A prefix for an example's name. The prefixed name serves as the example's URL on a ladder, and as
 * a BOT argument that cannot be mistaken for a folder. */
#define EXAMPLE_SCHEME "example:"

GPtrArray *example_names(void);

bool bot_is_example(const char *name);

/* True if `who` has both the code of an example and the model that this example declares. */
bool example_has_identity(const Identity *who);

/* Returns NULL if no example has that name. */
Bot *bot_from_example(const char *name);

/* Rivals are strong built-in bots, each written for one kind of rules. Practice plays them only on
 * request, but bot_from_example() accepts their names too. Returns the name of the rules that a
 * rival is for, or NULL if `name` is not a rival. */
const char *rival_rules(const char *name);
/* Returns the names of the rivals that suit the rules, or of all rivals if `rules` is NULL. Each
 * name starts with EXAMPLE_SCHEME. */
GPtrArray *rival_names(const Rules *rules);
