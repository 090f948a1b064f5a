/* A bot whose code is pasted in, with no repository, and the secret key that lets its author change
 * it. */
#pragma once

#include <glib.h>

/* A pasted bot has no owner. In place of a repository and a URL, it has this prefix followed by
 * random digits. */
#define PASTE_SCHEME "pasted:"

/* The path of a pasted bot's private link, relative to the arena's URL. The key follows as the
 * fragment, which a browser never sends to a server. */
#define PRIVATE_LINK "/mine#"

/* When a paste updates an existing bot, a NULL field leaves that part of the bot unchanged. */
typedef struct {
    char *code; /* bot.py */
    char *name, *llm, *prompt;
    char *key_hash; /* Set only for a new bot. */
} Paste;

void paste_free(Paste *paste);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paste, paste_free)

char *key_new(void);

/* Returns the hash of a key. Also accepts a whole private link, and ignores surrounding spaces. */
char *key_hash(const char *key);
