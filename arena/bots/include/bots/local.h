/* Bots on this machine's disk. */
#pragma once

#include "model/bot.h"

/* Reads a folder or a single .py file. */
Bot *bot_from_path(const char *path, GError **error);

/* Returns the model named in a folder's bot.yaml, even if the folder holds no bot. Returns NULL if
 * no model is named. */
char *model_declared_in(const char *folder);
/* Returns the paths of the .py files and bot folders inside `folder`. The array is empty if
 * `folder` is itself a bot. */
GPtrArray *bots_in_folder(const char *folder);
