/* Which columns of a sign-up form hold the bots and the entrants. */
#pragma once

#include "events/sign_ups.h"
#include "grid.h"

#define EMAIL_PATTERN "[^\\s@<(,;]++@[^\\s@.>),;]++\\.[^\\s>),;]+"

typedef struct {
    guint first_row;  /* after any heading */
    int bot, entrant; /* the second is below 0 if there is none */
    bool has_urls;    /* the bots are URLs, and not paths or names */
    bool takes_paths; /* most rows have a path, so the organiser has written them */
} Columns;

bool columns_find(const Grid *grid, const SignUpFile *file, Columns *columns, GError **error);

/* Its heading in quotes, or its number. */
char *columns_name(const Grid *grid, const Columns *columns, int column);

/* The one URL among a cell's words, or NULL. */
char *url_in(const char *cell);

/* A path may be relative to the roster. Anything else stays as it is. */
char *path_from_roster(const char *word, const char *roster_path);

/* True if such a word, or its part before an @, is a file or a folder. */
bool names_a_path(const char *word, const char *roster_path);
