/* Progress of a long task. The task reports its progress, and its caller chooses how to show it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Progress Progress;
typedef void (*ShowProgress)(const Progress *progress);

struct Progress {
    ShowProgress show; /* may be NULL */
    gint64 total, began, done;
    bool ended;
};

Progress progress_begin(ShowProgress show, gint64 total);
void progress_update(Progress *progress, gint64 done);

/* Ends the display. Updates may resume afterwards, for example after printing something else. */
void progress_end(Progress *progress);

/* Draws a progress bar on stderr, if stderr is a terminal. */
void progress_bar(const Progress *progress);
