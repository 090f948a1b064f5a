/* A repository's URL, parsed from whatever a person pasted and rebuilt from its parts. */
#pragma once

#include "support/error.h"

typedef struct {
    char *url;        /* https://..., or the absolute path of a local repository */
    char *repository; /* a key that is the same for every form of the URL */
    char *host;       /* with its port, if it has one; NULL for a local repository */
    char *owner;      /* in lower case */
    /* The part of the URL after /tree/, /blob/ or similar: a branch or commit, and then perhaps a
     * path. May be NULL. */
    char *tail;
    bool tail_names_file;
    char *revision; /* what followed an @, or the commit that the URL links to; may be NULL */
} RepoUrl;

void repo_url_clear(RepoUrl *repo);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RepoUrl, repo_url_clear)

enum { COMMIT_DIGITS = 40 };

/* True for 7 to 40 hexadecimal digits. */
bool looks_like_commit(const char *text);

/* True if the text looks like an attempt at a URL, even an invalid one. */
bool repo_url_is_url(const char *text);

/* Parses a remote URL. Never accepts a local path. */
bool repo_url_parse_url(const char *text, RepoUrl *repo, GError **error);

/* Parses a URL or the path of a local repository. Use this only for command-line input. */
bool repo_url_parse(const char *text, RepoUrl *repo, GError **error);
