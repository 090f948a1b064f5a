/* The names and ids that identify a bot in any list. */
#pragma once

#include <glib.h>

/* The name that is shown in place of a retired or erased bot's name. */
#define HIDDEN_NAME "a retired bot"

/* Twins (bots with the same code) share a row of the standings. Kin says how a twin relates to the
 * bot that is named first in that row. */
typedef enum {
    KIN_EQUAL, /* The twins are in an event, where neither counts as the first. */
    /* The twin was on the ladder before any bot submitted this code, so the code may have been
     * copied from the twin's author. */
    KIN_ELDER,
    KIN_LATER
} Kin;

typedef struct {
    char *id; /* NULL unless it is a submitted bot */
    char *name;
    char *label; /* The name, plus a suffix if another bot has the same name. */
    char *llm;
    char *source_hash;
    int kin;
} Identity;

Identity identity_copy(const Identity *who);
void identity_clear(Identity *who);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Identity, identity_clear)

/* Replaces a local path in the label with the start of the source hash. Entries of an event that
 * share a name are labelled with their origin, which may be a path on the operator's disk. */
void identity_hide_path(Identity *who);

/* Appends `who` to the array, which takes ownership of it. Creates the array if it is still
 * NULL. */
void identities_add(GArray **identities, Identity who);

/* Returns a key that is the same for every spelling of a model's name, such as "GPT-5" and
 * "gpt5". */
char *model_key(const char *llm);
