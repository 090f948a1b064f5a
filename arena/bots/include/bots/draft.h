/* Gathers a bot's files from a folder, a git tree or the examples, under one set of rules. */
#pragma once

#include "model/bot.h"

enum { MANIFEST_MOST_BYTES = 256 << 10 };

typedef struct {
    Bot *bot;
    bool from_git; /* where only the top can be a bot */
    char *manifest_name;
    GBytes *manifest;
    char *near_miss;         /* what to say if no bot.py turns up */
    char *misnamed_manifest; /* and if no bot.yaml does */
} Draft;

Draft draft_begin(const char *origin);
void draft_clear(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

/* True for the files of a bot: the .py files at its root, and bot.yaml. Nothing else is read. */
bool draft_wants(const char *name);

/* Call this before reading a wanted file. It fails if the file would pass a limit. */
bool draft_admit(const Draft *draft, const char *name, gsize size, GError **error);
bool draft_add(Draft *draft, const char *name, GBytes *content, GError **error);

/* Tells of any path in the bot, so that a missing bot.py or bot.yaml can be explained. */
void draft_notice(Draft *draft, const char *path);

bool draft_has_bot(const Draft *draft);

/* `fallback_name` names a bot whose bot.yaml does not. */
Bot *draft_finish(Draft *draft, const char *fallback_name, GError **error);
