/* What is said in version 0 of git's protocol, which every host speaks: see gitprotocol-pack(5).
 * libgit2 before 1.7 cannot ask for one commit without its history. */
#pragma once

#include "fetch/repo_url.h"

typedef struct {
    GHashTable *commits; /* by the name of a reference; a tag's is the one that it points at */
    GPtrArray *branches, *tags; /* their plain names */
    char *standard;             /* the default branch, or NULL */
    char **abilities;
} References;

void references_clear(References *references);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(References, references_clear)

bool references_parse(const GString *answer, References *references, GError **error);

/* The request for some commits, with or without their history. */
GString *wants_request(const References *references, const GPtrArray *commits, bool with_history);

/* Gives the pack in the answer to it. NULL, with no error, if the host will not give that commit.
 */
GString *wants_read_pack(const GString *answer, GError **error);
