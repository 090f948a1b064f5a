/* Which columns of a sign-up form hold the bots and the entrants. */
#pragma once

#include "events/sign_ups.h"
#include "grid.h"

#define EMAIL_PATTERN "[^\\s@<(,;]++@[^\\s@.>),;]++\\.[^\\s>),;]+"

typedef struct {
    guint first_row;  /* the first row after any heading */
    int bot, entrant; /* column indexes; `entrant` is negative if there is no such column */
    bool has_urls;    /* the bots are URLs, and not paths or names */
    bool takes_paths; /* most rows hold a path, so the organiser must have written them */
} Columns;

bool columns_find(const Grid *grid, const SignUpFile *file, Columns *columns, GError **error);

/* Returns a column's name for messages: its heading in quotes, or else its number. */
char *columns_name(const Grid *grid, const Columns *columns, int column);

/* Returns the URL in a cell, or NULL if the cell has no URL or several different URLs. */
char *url_in(const char *cell);

/* If `word` is a path that exists relative to the roster's folder but not to the current folder,
 * returns the joined path. Otherwise returns a copy of `word`. */
char *path_from_roster(const char *word, const char *roster_path);

/* Returns true if `word`, or its part before an @, names a file or folder. The path is resolved as
 * by path_from_roster. */
bool names_a_path(const char *word, const char *roster_path);
