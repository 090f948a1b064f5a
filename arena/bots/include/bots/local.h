/* Bots on this machine's disk. */
#pragma once

#include "model/bot.h"

/* Reads a folder or a single .py file. */
Bot *bot_from_path(const char *path, GError **error);

/* The model in a folder's bot.yaml, even if it holds no bot. NULL if there is none. */
char *model_declared_in(const char *folder);
/* The paths of the .py files and bots' folders in a folder that is no bot itself; or else none. */
GPtrArray *bots_in_folder(const char *folder);
