/* A git host's access token. It is kept only in memory, and reaches botarena-fetch on its stdin. */
#pragma once

#include "support/error.h"

typedef struct {
    char *host; /* as an RepoUrl has it */
    char *secret;
} Token;

/* Reads a file with the line "HOST TOKEN". No error quotes the file. */
Token *token_read(const char *path, GError **error);
void token_free(Token *token);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Token, token_free)

/* The secret if the token is this host's, and otherwise NULL. Either may be NULL. */
const char *token_for(const Token *token, const char *host);
