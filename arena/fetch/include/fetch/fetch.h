/* This folder fetches a bot from a git repository, either remote or local. It also parses
 * repository URLs and reads access tokens. libgit2 and libcurl handle untrusted data, so they run
 * under resource limits in a separate program, botarena-fetch (see helper/). */
#pragma once

#include "fetch/repo_url.h"
#include "fetch/report.h"
#include "fetch/token.h"
#include "model/bot.h"

/* The operator's settings for connecting to repositories. */
typedef struct {
    const char *ca_file; /* certificate authorities to trust besides the system's; may be NULL */
    const Token *token;  /* may be NULL */
    /* Set this for a URL that an untrusted user chose. The token is then sent only after the
     * repository has answered a request without the token. */
    bool must_be_public;
} Access;

typedef struct {
    const RepoUrl *repo;
    const char *branch;   /* if NULL, the URL's branch, or else the default branch */
    const char *revision; /* for a local folder, a git revision to read instead of a branch */
    Access access;
    /* Nothing is downloaded if the branch still points at this commit. May be NULL. */
    const char *known_commit;
    bool follows_default;  /* fetch the default branch if the named branch is gone */
    bool heeds_withdrawal; /* if bot.yaml says `withdrawn`, do not load the bot itself */
} FetchRequest;

typedef struct {
    Bot *bot;     /* NULL if the commit is `known_commit`, or if the bot is withdrawn */
    char *branch; /* empty if a commit was asked for instead of a branch */
    char *commit;
    HostState host; /* the state of the git host, after a failure */
    char *llm;      /* the model in bot.yaml, even if the bot is incomplete; may be NULL */
    bool withdrawn, on_default_branch;
    bool is_public;  /* the host has shown the repository to a client without a token */
    char **branches; /* all the repository's branches; NULL or empty if they are not known */
} Fetched;

void fetched_clear(Fetched *fetched);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fetched, fetched_clear)

/* Any thread may call this. */
bool fetch_bot(const FetchRequest *request, Fetched *fetched, GError **error);

/* Makes a folder an empty git repository, on the branch main. */
bool repository_create(const char *folder, GError **error);
