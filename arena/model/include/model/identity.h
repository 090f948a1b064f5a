/* Who a bot is, wherever one is listed. */
#pragma once

#include <glib.h>

typedef struct {
    char *id; /* NULL unless it is a submitted bot */
    char *name;
    char *label; /* the name, with what tells it from a namesake */
    char *llm;
    char *source_hash;
} Identity;

Identity identity_copy(const Identity *who);
void identity_clear(Identity *who);
