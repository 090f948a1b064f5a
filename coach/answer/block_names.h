/* Finds the names that a block of code defines and uses, by matching patterns in its text. */
#pragma once

#include "blocks.h"

typedef struct {
    TextSet offered;     /* defined or imported at its top level */
    TextSet used, bound; /* the names that it mentions, and that it defines, at any depth */
} BlockNames;

BlockNames block_names(const Block *block);
void block_names_clear(BlockNames *names);

/* Returns the name of the top-level function, class or variable that the line defines, or NULL. */
char *name_defined_by(const CodeLine *line);
