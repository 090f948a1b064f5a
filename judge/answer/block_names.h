/* The names that a block of code gives and takes, as far as its text shows. */
#pragma once

#include "blocks.h"

typedef struct {
    TextSet offered;     /* defined or imported at its top level */
    TextSet used, bound; /* anywhere in it */
} BlockNames;

BlockNames block_names(const Block *block);
void block_names_clear(BlockNames *names);
