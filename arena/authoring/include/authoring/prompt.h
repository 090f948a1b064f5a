/* The prompts for language models, filled in from the templates in texts/. */
#pragma once

#include "engine/rules.h"
#include "support/embedded.h"

/* The templates and the starter's files, by their paths under arena/. */
extern const EmbeddedFile AUTHORING_FILES[];

/* Returns a prompt with everything that a model needs to write a bot. */
char *prompt_text(const Rules *rules);

/* Returns the text of AGENTS.md. */
char *prompt_for_agents(const Rules *rules);

/* What forge tells the model in its next prompt. Only `idea` is required: the other strings may be
 * NULL. */
typedef struct {
    const char *idea, *context;
    bool keeps_last;
    char *best_code, *best_report;
    char *setback; /* why the last answer did not replace the best bot */
} ForgePrompt;

char *prompt_for_forge(const Rules *rules, const ForgePrompt *brief);
