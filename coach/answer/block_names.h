/* The names that a block of code gives and takes, as far as its text shows. */
#pragma once

#include "blocks.h"

typedef struct {
    TextSet offered;     /* defined or imported at its top level */
    TextSet used, bound; /* anywhere in it */
} BlockNames;

BlockNames block_names(const Block *block);
void block_names_clear(BlockNames *names);

/* The function, class or variable that a line defines at the top level, or NULL. */
char *name_defined_by(const CodeLine *line);
