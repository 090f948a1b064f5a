/* Finds the bot in a model's answer. The code is only cut out here, never parsed. */
#pragma once

#include <glib.h>

/* The texts that might be bot.py, likeliest first; empty if none mentions a `decide` function. */
GPtrArray *answer_candidates(const char *answer);
