/* The parts of botarena-fetch. It does one fetch and exits, so it frees nothing of libgit2's. */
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
    char *branch;        /* NULL if a commit was named */
    char *revision;      /* that commit, as it was written */
    GPtrArray *branches; /* all that the repository has; NULL if none was asked for */
    GPtrArray *tags;     /* of a remote one; or NULL */
    bool on_default_branch, is_public;
    git_oid commit;
    char *head;      /* the branch's commit, once it is known, in memory that the parent shares */
    char *subfolder; /* of the bot within the repository, or NULL */
} Fetch;

/* Fails with libgit2's last error. */
bool fail_in_git(GError **error, Failure failure, const char *what);

/* These find the commit, and leave a repository that has it, unless it is the known one. */
bool find_remote_commit(Fetch *fetch, GError **error);
bool find_local_commit(Fetch *fetch, GError **error);

/* Sets the branch, or else the revision, from the names that a repository has. `standard` is its
 * default, or NULL. */
bool choose_branch(Fetch *fetch, GPtrArray *branches, const char *standard, GError **error);

/* Adds the bot's files, and notable paths, to the report's two arrays. Nothing is checked out. */
bool read_bot_files(const Fetch *fetch, GVariantBuilder *files, GVariantBuilder *paths,
                    GError **error);
