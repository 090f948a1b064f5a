/* Finds the names that a block of code defines and uses, as far as its text shows. */
#pragma once

#include "blocks.h"

typedef struct {
    TextSet offered;     /* defined or imported at its top level */
    TextSet used, bound; /* used, or given a value, anywhere in the block */
} BlockNames;

BlockNames block_names(const Block *block);
void block_names_clear(BlockNames *names);

/* Returns the name of the top-level function, class or variable that the line defines, or NULL. */
char *name_defined_by(const CodeLine *line);
