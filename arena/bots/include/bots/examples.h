/* The bots in bots-examples/, which are built into the program. */
#pragma once

#include "engine/rules.h"
#include "model/bot.h"
#include "model/identity.h"
#include "support/embedded.h"

/* The prefix in a name such as "example:rusher". Such a name serves as the example's URL on a
 * ladder, and as a BOT argument that cannot be mistaken for a folder. */
#define EXAMPLE_SCHEME "example:"

GPtrArray *example_names(void);

bool bot_is_example(const char *name);

/* True if `who` has the same source as an example bot, and names the same language model as that
 * example. */
bool example_has_identity(const Identity *who);

/* Returns the built-in bot of that name, or NULL. It may be an example, a rival (see below) or an
 * opponent in a scale. */
Bot *bot_from_example(const char *name);

/* Returns the bot in that folder of an embedded table, or NULL. */
Bot *bot_from_embedded(const EmbeddedFile *table, const char *folder);

/* Returns the name of every built-in bot: the examples, the scales' opponents and the rivals. */
GPtrArray *built_in_names(void);

/* Returns the name of the built-in bot that has this source hash, or NULL. */
const char *built_in_with_hash(const char *source_hash);

/* Returns the name of the rules that a built-in bot was written for, or NULL for an example or an
 * unknown name. Only rivals and the scales' opponents have such rules. A rival is a strong built-in
 * bot, written for one kind of rules. */
const char *built_in_rules(const char *name);
/* Returns the names of the rivals that suit the rules. Each name starts with EXAMPLE_SCHEME. */
GPtrArray *rival_names(const Rules *rules);
