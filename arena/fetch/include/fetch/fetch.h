/* Gets a bot from a git repository. libgit2 runs in the helper botarena-fetch, under limits. */
#pragma once

#include "fetch/repo_url.h"
#include "fetch/report.h"
#include "fetch/token.h"
#include "model/bot.h"

/* How the operator lets repositories be reached. */
typedef struct {
    const char *ca_file; /* trusted besides the system's authorities; or NULL */
    const Token *token;  /* or NULL */
    /* For a URL that a stranger chose: the token is sent only once the repository has answered
     * without it. */
    bool must_be_public;
} Access;

typedef struct {
    const RepoUrl *repo;
    const char *branch;   /* NULL for the one in the address, or else the default one */
    const char *revision; /* instead, for a local folder: that folder as it was at this revision */
    Access access;
    const char *known_commit; /* if the branch is still here, nothing is downloaded; or NULL */
    bool follows_default;     /* if the branch is gone, the default one is fetched */
    bool heeds_withdrawal;    /* of a withdrawn bot, only bot.yaml is read */
} FetchRequest;

typedef struct {
    Bot *bot;     /* NULL for the known commit, and for a withdrawn bot */
    char *branch; /* empty if a commit was named */
    char *commit;
    HostState host; /* after a failure */
    char *llm;      /* that bot.yaml declares, even of a bot that is not whole; or NULL */
    bool withdrawn, on_default_branch;
    bool is_public;  /* the host has shown the repository to a client without a token */
    char **branches; /* all that the repository has; or NULL, or empty, if that is not known */
} Fetched;

void fetched_clear(Fetched *fetched);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fetched, fetched_clear)

/* Any thread may call this. */
bool fetch_bot(const FetchRequest *request, Fetched *fetched, GError **error);

/* Makes a folder an empty git repository, on the branch main. */
bool repository_create(const char *folder, GError **error);
