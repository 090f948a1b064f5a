/* A progress bar on stderr, if that is a terminal. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool shown;
    gint64 total, began;
} Progress;

Progress progress_begin(bool wanted, gint64 total);
void progress_update(const Progress *progress, gint64 done);
void progress_end(const Progress *progress);
