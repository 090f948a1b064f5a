/* The messages of version 0 of git's protocol, which every host supports: see gitprotocol-pack(5).
 * They are implemented here because libgit2 before 1.7 cannot request a commit without its
 * history. */
#pragma once

#include "fetch/repo_url.h"

typedef struct {
    GHashTable *commits; /* maps each branch, tag (even an annotated one) or HEAD to its commit */
    GPtrArray *branches, *tags; /* names without refs/heads/ or refs/tags/ */
    char *standard;             /* the default branch, or NULL */
    char **abilities;
} References;

void references_clear(References *references);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(References, references_clear)

bool references_parse(const GString *answer, References *references, GError **error);

/* Builds the request for some commits, with or without their history. */
GString *wants_request(const References *references, const GPtrArray *commits, bool with_history);

/* Returns the pack from the response to a wants_request(). Returns NULL without setting `error` if
 * the host will not serve the commit. */
GString *wants_read_pack(const GString *answer, GError **error);
