/* This folder loads bots: it reads their source files and parses their bot.yaml (the manifest). A
 * Draft collects the files of one bot from a folder, a git tree or the built-in examples. It
 * applies the same limits and chooses the same files wherever they come from. */
#pragma once

#include "model/bot.h"

enum { MANIFEST_MOST_BYTES = 256 << 10, MOST_PATHS_SEARCHED = 20000, MOST_PATHS_NOTICED = 2000 };

/* The manifest's possible file names, ending with NULL. Add these files to a draft first, because
 * the manifest says which other files are wanted. */
extern const char *const MANIFEST_NAMES[];

typedef struct {
    Bot *bot;
    bool from_git; /* in a git repository, the bot must be in the top folder */
    char *manifest_name;
    GBytes *manifest;
    GPtrArray *include; /* the manifest's `include` patterns; may be NULL */
    bool withdrawn;     /* from the manifest */
    char *llm;          /* from the manifest; may be NULL */
    int searched;
    char *near_miss;         /* advice for the user if no bot.py is found */
    char *misnamed_manifest; /* advice for the user if no bot.yaml is found */
} Draft;

Draft draft_begin(const char *origin);
void draft_clear(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

/* True if the path belongs in the bot, and so should be read. The wanted files are bot.py and those
 * that `include` names. If the manifest has no `include`, they are the .py files in the top folder.
 * A folder is wanted if it may contain a wanted file. */
bool draft_wants(const Draft *draft, const char *path, bool is_folder);

/* Call this for each path in a wanted subfolder. Fails if the path is too long, or if too many
 * paths have been searched. */
bool draft_search(Draft *draft, const char *path, GError **error);

/* Call this before reading a wanted file. Fails if adding the file would exceed a limit. */
bool draft_admit(const Draft *draft, const char *name, gsize size, GError **error);
bool draft_add(Draft *draft, const char *name, GBytes *content, GError **error);

/* Records a path that was not added, so that a message can later explain a missing file. */
void draft_notice(Draft *draft, const char *path);

bool draft_has_bot(const Draft *draft);

/* `fallback_name` is used if bot.yaml gives the bot no name. */
Bot *draft_finish(Draft *draft, const char *fallback_name, GError **error);
