/* bot.yaml. */
#pragma once

#include "bots/bot.h"

/* Sets whichever of the bot's name, llm and prompt the file has, and `undeclared` if it lacks one
 * of the first two. An error starts with its line number. */
bool manifest_read(Bot *bot, GBytes *yaml, GError **error);
