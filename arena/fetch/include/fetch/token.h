/* A git host's access token. It is kept only in memory, and reaches botarena-fetch on its stdin. */
#pragma once

#include "support/error.h"

typedef struct {
    char *host; /* in the same form as RepoUrl.host */
    char *secret;
} Token;

/* Reads a file with the line "HOST TOKEN". Error messages never quote the file's content. */
Token *token_read(const char *path, GError **error);
void token_free(Token *token);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Token, token_free)

/* Returns the secret if the token is for this host, and otherwise NULL. Either argument may be
 * NULL. */
const char *token_for(const Token *token, const char *host);
