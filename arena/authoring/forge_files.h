/* The files that forge keeps in a bot's folder. */
#pragma once

#include "support/error.h"

/* Creates the folder, and writes the idea and the model to its bot.yaml. Existing values are
 * replaced only if `archive` is not NULL, in which case the old file is first copied into the
 * folder `archive`. */
bool forge_describe(const char *folder, const char *idea, const char *model, const char *archive,
                    GError **error);

/* Writes a bot.yaml in the folder of one round. */
bool forge_describe_round(const char *round, const char *idea, const char *model, GError **error);

/* Creates the first forge/round-N that does not exist yet, and returns its path. */
char *forge_next_round(const char *folder, int *number, GError **error);

/* Returns the folder of a round that was stopped after its prompt was written, or NULL. */
char *forge_unfinished_round(const char *folder, int *number);

/* Returns NULL if the file cannot be read. */
char *forge_load(const char *folder, const char *name);

bool forge_save(const char *folder, const char *name, const char *text, GError **error);

/* Copies a file into a folder, and returns the file's content. */
GBytes *forge_copy(const char *path, const char *folder, GError **error);

/* Returns the folder's finished rounds from all runs, as an array of Round. */
GPtrArray *forge_read_rounds(const char *folder);

/* Counts the folder's finished rounds in which the model gave an answer. */
int forge_count_answers(const char *folder);

/* Fails if the folder's bot.yaml names a different idea or model. */
bool forge_check_made_by(const char *folder, const char *idea, const char *model, GError **error);
