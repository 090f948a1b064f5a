/* A bot that is entered with no repository, and the key by which its author changes it. */
#pragma once

#include <glib.h>

/* Before random digits: what such a bot has for a repository and a URL. It has no owner. */
#define PASTE_SCHEME "pasted:"

/* Under the arena's address, and followed by the key. A browser sends no fragment to any server. */
#define PRIVATE_LINK "/mine#"

/* For a known bot, a NULL leaves that part as it is. */
typedef struct {
    char *code; /* bot.py */
    char *name, *llm, *prompt;
    char *key_hash; /* for a new bot */
} Paste;

void paste_free(Paste *paste);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paste, paste_free)

char *key_new(void);

/* It also takes a whole private link, and spaces around either. */
char *key_hash(const char *key);
