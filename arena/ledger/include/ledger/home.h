/* The folder that holds a ledger and its replays. */
#pragma once

#include "support/error.h"

/* What a command wants of a home. */
typedef enum {
    HOME_LIST,   /* to read it; one that does not exist reads as empty */
    HOME_READ,   /* to read one that exists */
    HOME_CHANGE, /* to write to one that exists */
    HOME_ADD,    /* to write to it, creating it if need be */
} HomeAccess;

/* A running tournament records a replay within seconds of writing it. */
enum { RECORDED_WITHIN_SECONDS = 3600 };

/* The --home value if given, else BOTARENA_HOME, else botarena under the XDG data folder. */
char *home_choose(const char *given);

char *home_ledger_path(const char *home);

/* False if its ledger is missing, or is an empty file. */
bool home_has_ledger(const char *home);

/* True if it has a replay that was written by this time. */
bool home_has_replay(const char *home, gint64 written_by);

/* True for what a backup may put into a home besides replays: its settings, logo and style. */
bool home_may_restore(const char *relative);

/* Closes a home's files to other users. The folder itself is closed too, unless it also holds
 * files that are not the arena's, such as a static site. */
void home_make_private(const char *home);

bool home_check_writable(const char *home, GError **error);

/* Fails, and says how to restore a ledger that is lost. */
bool home_fail_as_lost(const char *home, GError **error);
/* Fails unless a ledger's write would find the home writable, with room on its disk. */
bool home_check_room(const char *home, GError **error);

/* True while some connection holds the ledger's writer's lock. */
bool home_is_being_written(const char *home);

/* True while a server runs here. */
bool home_is_served(const char *home);
