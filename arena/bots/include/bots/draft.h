/* Gathers a bot's files from a folder, a git tree or the examples, under one set of rules. */
#pragma once

#include "model/bot.h"

enum { MANIFEST_MOST_BYTES = 256 << 10, MOST_PATHS_SEARCHED = 20000, MOST_PATHS_NOTICED = 2000 };

/* Ends with NULL. Add these first, since they say what else is wanted. */
extern const char *const MANIFEST_NAMES[];

typedef struct {
    Bot *bot;
    bool from_git; /* where only the top can be a bot */
    char *manifest_name;
    GBytes *manifest;
    GPtrArray *include; /* the manifest's patterns, or NULL */
    bool withdrawn;     /* as the manifest says */
    char *llm;          /* likewise; or NULL */
    int searched;
    char *near_miss;         /* what to say if no bot.py turns up */
    char *misnamed_manifest; /* and if no bot.yaml does */
} Draft;

Draft draft_begin(const char *origin);
void draft_clear(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

/* True for bot.py and what `include` names, or without that, the .py files at the top. For a
 * folder, true if it may hold any of them. Nothing else is read. */
bool draft_wants(const Draft *draft, const char *path, bool is_folder);

/* Call this for each path in a wanted subfolder. It fails once the search has gone too far. */
bool draft_search(Draft *draft, const char *path, GError **error);

/* Call this before reading a wanted file. It fails if the file would pass a limit. */
bool draft_admit(const Draft *draft, const char *name, gsize size, GError **error);
bool draft_add(Draft *draft, const char *name, GBytes *content, GError **error);

/* Tells of a path that was not added, so that a missing file can be explained. */
void draft_notice(Draft *draft, const char *path);

bool draft_has_bot(const Draft *draft);

/* `fallback_name` names a bot whose bot.yaml does not. */
Bot *draft_finish(Draft *draft, const char *fallback_name, GError **error);
