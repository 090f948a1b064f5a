/* This folder is botarena-fetch, the program that reads a bot's files from a git repository on
 * behalf of botarena. This header declares what its parts share. The program does one fetch and
 * exits, so it does not free libgit2's objects. */
#pragma once

#include "fetch/report.h"
#include "support/error.h"

#include <git2.h>

enum { MOST_MIB = 50, MOST_OBJECTS = 100000, STALL_SECONDS = 30, TOTAL_SECONDS = 120 };

#define MOST_BYTES ((size_t)MOST_MIB << 20)
#define INFLATES "the repository has an object that inflates to more than the limit of 50 MiB"

typedef struct {
    const char *url, *way, *name, *known_commit, *ca_file, *token; /* see fetch/report.h */
    gboolean must_be_public;
    HostState host;
    const char *scratch; /* an empty folder */
    git_repository *repository;
    char *branch;        /* NULL if the user asked for a commit instead of a branch */
    char *revision;      /* the commit that the user asked for, as they wrote it */
    GPtrArray *branches; /* all the repository's branches; NULL if no branch was asked for */
    GPtrArray *tags;     /* the tags of a remote repository; may be NULL */
    bool on_default_branch, is_public;
    git_oid commit;
    char *head;      /* the branch's commit once known, in memory shared with the parent process */
    char *subfolder; /* the bot's folder within the repository; may be NULL */
} Fetch;

/* Fails with libgit2's last error. */
bool fail_in_git(GError **error, Failure failure, const char *what);

/* These set `fetch->commit`. They also open a `fetch->repository` that contains the commit, unless
 * the commit is `known_commit`. */
bool find_remote_commit(Fetch *fetch, GError **error);
bool find_local_commit(Fetch *fetch, GError **error);

/* Sets `fetch->branch`, or else `fetch->revision`, by matching the requested name against the
 * repository's branches and tags. `standard` is the default branch, and may be NULL. */
bool choose_branch(Fetch *fetch, GPtrArray *branches, const char *standard, GError **error);

/* Adds the bot's files to `files`, and paths that might explain a missing file to `paths`. Nothing
 * is checked out. */
bool read_bot_files(const Fetch *fetch, GVariantBuilder *files, GVariantBuilder *paths,
                    GError **error);
