/* The files that forge keeps in a bot's folder. */
#pragma once

#include "support/error.h"

/* Creates the folder, and puts the idea and the model in bot.yaml. What it already says of them is
 * replaced only if `archive` names a folder, which gets a copy of the file as it was. */
bool forge_describe(const char *folder, const char *idea, const char *model, const char *archive,
                    GError **error);

/* Writes the bot.yaml of a round's own bot. */
bool forge_describe_round(const char *round, const char *idea, const char *model, GError **error);

/* Creates forge/round-N after those of earlier runs, and gives its path. */
char *forge_next_round(const char *folder, int *number, GError **error);

bool forge_save(const char *folder, const char *name, const char *text, GError **error);

/* Copies a file into a folder, and gives its bytes. */
GBytes *forge_copy(const char *path, const char *folder, GError **error);

/* The folder's rounds that ended, in all runs. */
GPtrArray *forge_read_rounds(const char *folder);

/* How many of those had an answer. */
int forge_count_answers(const char *folder);

/* Fails if the folder's bot.yaml has another idea or model than these. */
bool forge_check_made_by(const char *folder, const char *idea, const char *model, GError **error);
