/* Bots on this machine's disk. */
#pragma once

#include "model/bot.h"

/* Reads a folder or a single .py file. */
Bot *bot_from_path(const char *path, GError **error);

/* The model in a folder's bot.yaml, even if it holds no bot. NULL if there is none. */
char *model_declared_in(const char *folder);
