/* A home is the folder that holds a ledger and its replays. */
#pragma once

#include "support/error.h"

/* The access that a command needs to a home. */
typedef enum {
    HOME_LIST,   /* Read. A home that does not exist reads as empty. */
    HOME_READ,   /* Read. The home must exist. */
    HOME_CHANGE, /* Write. The home must exist. */
    HOME_ADD,    /* Write. The home is created if it does not exist. */
} HomeAccess;

/* A tournament adds a match to the ledger within seconds of writing its replay file. A file that
 * still has no row after this many seconds is therefore not about to get one. */
enum { RECORDED_WITHIN_SECONDS = 3600 };

/* Returns the --home value if given, else BOTARENA_HOME, else botarena under the XDG data
 * folder. */
char *home_choose(const char *given);

char *home_ledger_path(const char *home);

/* Returns false if the home's ledger is missing or is an empty file. */
bool home_has_ledger(const char *home);

/* Returns true if the home has a replay that was written at or before this time. */
bool home_has_replay(const char *home, gint64 written_by);

/* Returns true if a backup may restore this file into a home. Apart from replays, which this does
 * not check, only the settings, the logo and the style sheet are allowed. */
bool home_may_restore(const char *relative);

/* Removes other users' access to a home's files. Does the same to the folder itself, unless the
 * folder also holds files that are not the arena's, such as a static site. */
void home_make_private(const char *home);

bool home_check_writable(const char *home, GError **error);

/* Always fails, with a message that explains how to restore a lost ledger. */
bool home_fail_as_lost(const char *home, GError **error);
/* Fails unless the home is writable and its disk has room for a commit. */
bool home_check_room(const char *home, GError **error);

/* Returns true while any connection holds the ledger's write lock. */
bool home_is_being_written(const char *home);

/* Returns true while a server is running on this home. */
bool home_is_served(const char *home);
