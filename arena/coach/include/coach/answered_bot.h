/* A model's whole answer, as a bot. */
#pragma once

#include "model/bot.h"

/* True for "-", and for a .md or .txt file that exists. */
bool is_answer_file(const char *path);

/* Where several texts might be the bot, a sandbox finds the first that passes the check. */
Bot *bot_from_answer_file(const char *path, const char *sandbox, GError **error);

/* NULL if the code is too large. */
Bot *bot_from_code(const char *code, const char *name);
