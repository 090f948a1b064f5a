/* The names that a block of code gives and takes, as far as its text shows. */
#pragma once

#include "blocks.h"

/* Sets of names. */
typedef struct {
    GHashTable *offered; /* defined or imported at its top level */
    GHashTable *needed;  /* used in it, and bound nowhere in it */
} BlockNames;

BlockNames block_names(const Block *block);
void block_names_clear(BlockNames *names);
