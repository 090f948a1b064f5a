/* How far long work has come. The work reports it, and its caller chooses what shows it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Progress Progress;
typedef void (*ShowProgress)(const Progress *progress);

struct Progress {
    ShowProgress show; /* or NULL */
    gint64 total, began, done;
    bool ended;
};

Progress progress_begin(ShowProgress show, gint64 total);
void progress_update(Progress *progress, gint64 done);

/* It may be updated again afterwards, as once something else has been printed. */
void progress_end(Progress *progress);

/* Shows it on stderr, if that is a terminal. */
void progress_bar(const Progress *progress);
