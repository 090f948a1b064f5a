/* Who a bot is, wherever one is listed. */
#pragma once

#include <glib.h>

/* What stands for a bot that was retired or erased. */
#define HIDDEN_NAME "a retired bot"

/* How a twin stands to the first bot of its row. */
typedef enum {
    KIN_EQUAL, /* in an event, where nobody came first */
    KIN_ELDER, /* it was on the ladder before that code was, so it may be the code's author */
    KIN_LATER
} Kin;

typedef struct {
    char *id; /* NULL unless it is a submitted bot */
    char *name;
    char *label; /* the name, with what tells it from a namesake */
    char *llm;
    char *source_hash;
    int kin;
} Identity;

Identity identity_copy(const Identity *who);
void identity_clear(Identity *who);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Identity, identity_clear)

/* Namesakes in an event are labelled by where they came from, which may be the operator's disk. */
void identity_hide_path(Identity *who);

/* Takes over the identity. An array that is still NULL is made, and clears them. */
void identities_add(GArray **identities, Identity who);

/* The same for every spelling of a model's name, such as "GPT-5" and "gpt5". */
char *model_key(const char *llm);
