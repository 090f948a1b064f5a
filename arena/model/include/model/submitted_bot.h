/* A bot that was submitted to the ladder, from a repository's branch or by pasting, and its
 * versions. */
#pragma once

#include "model/identity.h"

#include <stdbool.h>

typedef struct {
    Identity who;
    char *repository; /* Normalised, so that it is the same for every form of the URL. */
    char *branch, *url, *owner;
    char *prompt;  /* May be NULL. */
    gint64 source; /* The ledger's id for the source of the current version. */
    char *commit;
    char *ca_file; /* The CA file that the bot was fetched with. May be NULL. */
    /* The id of the bot under whose name the ladder ranks this code: this bot or a twin. May be
     * NULL. */
    char *competitor;
    char *refresh_problem; /* Why refreshing the bot fails, worded for the public. May be NULL. */
    gint64 refresh_failing_since;
    char *broken_commit; /* A commit that a refresh found to be faulty. May be NULL. */
    gint64 broken_at;
    gint64 submitted_at, cost_us;
    int versions;
    int version;   /* The number of the current version, from 1. */
    bool retired;  /* Set when the operator has retired the bot. */
    bool erased;   /* An erased bot is retired permanently. Only its id and results remain. */
    bool to_erase; /* Set when the author has asked for the bot to be erased. */
    /* Set when the author or a roster withdrew the bot, or its repository is gone. */
    bool withdrawn;
    bool dropped; /* Set when a roster no longer lists the bot. A refresh does not restore it. */
    bool from_web, on_default_branch;
} SubmittedBot;

void submitted_bot_free(SubmittedBot *bot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SubmittedBot, submitted_bot_free)

static inline bool submitted_bot_is_ranked(const SubmittedBot *bot) {
    return !bot->retired && !bot->withdrawn;
}

/* How a submission changed its bot. */
typedef enum { CODE_NEW, CODE_UPDATED, CODE_UNCHANGED, CODE_WITHDRAWN, CODE_CHANGES } CodeChange;

extern const char *const CODE_CHANGE_NAMES[CODE_CHANGES];

/* Returns the id of an earlier bot with the same code, or NULL. */
const char *submitted_bot_twin(const SubmittedBot *bot);

typedef struct {
    char *source_hash;
    /* For the current version, the bot's current commit. For an earlier version, the first commit
     * that had its code. */
    char *commit;
    gint64 added_at;
    int number; /* from 1, in the order that they were first submitted */
} Version;

void version_free(Version *version);
