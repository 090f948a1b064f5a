#include "support/progress.h"

#include "support/terminal.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_CELLS = 24 };

Progress progress_begin(ShowProgress show, gint64 total) {
    return (Progress){
        .show = total > 0 ? show : NULL, .total = total, .began = g_get_monotonic_time()};
}

static void report(Progress *progress, bool ended) {
    progress->ended = ended;
    if (progress->show)
        progress->show(progress);
}

void progress_update(Progress *progress, gint64 done) {
    progress->done = done;
    report(progress, false);
}

void progress_end(Progress *progress) {
    report(progress, true);
}

static void draw_bar(const Progress *progress) {
    gint64 done = progress->done;
    double rate =
        (double)done * G_USEC_PER_SEC / (double)MAX(g_get_monotonic_time() - progress->began, 1);
    g_autoptr(GString) line = g_string_new("\r");
    for (gint64 cell = 0; cell < BAR_CELLS; cell++)
        g_string_append(line, cell < done * BAR_CELLS / progress->total ? "█" : "░");
    g_string_append_printf(line, " %" G_GINT64_FORMAT "/%" G_GINT64_FORMAT, done, progress->total);
    if (done > 0) {
        long left = (long)((double)(progress->total - done) / rate);
        g_string_append_printf(line, "  %.1f matches/s  %ld:%02ld:%02ld left", rate, left / 3600,
                               left / 60 % 60, left % 60);
    }
    fprintf(stderr, "%s\033[K", line->str);
}

void progress_bar(const Progress *progress) {
    if (!terminal_is_capable(STDERR_FILENO))
        return;
    if (progress->ended)
        fputs("\r\033[K", stderr);
    else
        draw_bar(progress);
}
