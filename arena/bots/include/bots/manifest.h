/* Reads and writes bot.yaml, a bot's manifest. */
#pragma once

#include "model/bot.h"

/* Sets the bot's name, llm, prompt, include, arenas and withdrawn from the file, where present.
 * Sets `undeclared` if the name or the llm is missing. Errors and warnings start with the file's
 * name and a line number. */
bool manifest_read(Bot *bot, const char *file_name, GBytes *yaml, GError **error);

/* Returns the name by which the `arenas` key refers to an arena: the host of the arena's URL, in
 * lower case, with the port if there is one. */
char *manifest_arena_of(const char *address);

/* Returns the YAML line `key: text`, quoted so that any text is safe. */
char *manifest_line(const char *key, const char *text);
