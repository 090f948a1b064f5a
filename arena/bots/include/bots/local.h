/* Bots on this machine's disk. */
#pragma once

#include "model/bot.h"

/* Reads a folder or a single .py file. */
Bot *bot_from_path(const char *path, GError **error);
