/* The bots in bots-examples/, which are built into the program. */
#pragma once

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
