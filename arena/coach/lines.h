/* Searches a bot's Python as text, for findings that no run can place. */
#pragma once

#include "model/bot.h"

/* The first line that matches, as "bot.py:3", or an empty string. */
char *lines_find(const Program *program, const char *pattern);

typedef void (*ReachFound)(void *context, const char *where, const char *path);

/* Tells of each path in the bot's folder that its code names, and that is no part of it. */
void lines_find_reaches(const Bot *bot, ReachFound found, void *context);
