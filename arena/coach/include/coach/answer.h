/* Finds the bot in a model's answer. The code is only cut out here, never parsed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { ANSWER_MOST_BYTES = 4 << 20 };

/* True if it ends inside a code block. */
bool answer_is_cut_off(const char *answer);

/* The texts that might be bot.py, likeliest first; empty if none mentions a `decide` function. */
GPtrArray *answer_candidates(const char *answer);
