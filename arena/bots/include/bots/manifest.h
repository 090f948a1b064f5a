/* bot.yaml. */
#pragma once

#include "model/bot.h"

/* Sets whichever of the bot's name, llm, prompt, include, arenas and withdrawn the file has, and
 * `undeclared` if it lacks one of the first two. Errors and warnings start with the file's name and
 * a line number. */
bool manifest_read(Bot *bot, const char *file_name, GBytes *yaml, GError **error);

/* How `arenas` names an arena: the host of its address, in lower case, with any port. */
char *manifest_arena_of(const char *address);

/* A YAML line that gives a key this text, whatever the text holds. */
char *manifest_line(const char *key, const char *text);
