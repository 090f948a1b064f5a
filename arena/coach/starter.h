/* What a new player starts from: the rules as a prompt, and a repository. */
#pragma once

#include "ledger/row.h"
#include "support/embedded.h"

/* The texts and probe bots of arena/, by their path there. */
extern const EmbeddedFile ARENA_FILES[];

/* The values that the templates in coach/texts take from the rules. */
json_t *prompt_values(const Rules *rules);
char *prompt_text(const Rules *rules);

/* A YAML line that gives a key this text, whatever the text holds. */
char *yaml_line(const char *key, const char *text);

/* Writes the files that are missing, with rules.json among them if it has `own_rules`. Gives the
 * names of those `created` and of those `kept`. */
json_t *starter_write(const char *folder, const Rules *rules, bool own_rules, GError **error);
