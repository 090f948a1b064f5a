/* The bots in bots-examples/, which are built into the program. */
#pragma once

#include "engine/rules.h"
#include "model/bot.h"
#include "model/identity.h"
#include "support/embedded.h"

/* A prefix for an example's name. The prefixed name serves as the example's URL on a ladder, and as
 * a BOT argument that cannot be mistaken for a folder. */
#define EXAMPLE_SCHEME "example:"

GPtrArray *example_names(void);

bool bot_is_example(const char *name);

/* True if `who` has both the code of an example and the model that this example declares. */
bool example_has_identity(const Identity *who);

/* Returns the example, rival or scale's opponent of that name, or NULL. */
Bot *bot_from_example(const char *name);

/* Returns the bot in that folder of an embedded table, or NULL. */
Bot *bot_from_embedded(const EmbeddedFile *table, const char *folder);

/* Returns the name of every built-in bot: the examples, the scales' opponents and the rivals. */
GPtrArray *built_in_names(void);

/* Returns the name of the built-in bot that has this source hash, or NULL. */
const char *built_in_with_hash(const char *source_hash);

/* Rivals are strong built-in bots, each written for one kind of rules. For a rival, or a scale's
 * opponent that is no example, this returns the name of its rules. Otherwise it returns NULL. */
const char *built_in_rules(const char *name);
/* Returns the names of the rivals that suit the rules. Each name starts with EXAMPLE_SCHEME. */
GPtrArray *rival_names(const Rules *rules);
