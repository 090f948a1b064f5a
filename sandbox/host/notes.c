#include "host/notes.h"

#include "support/text.h"

#include <string.h>

enum {
    MOST_WARNINGS = 16 /* of one cause */,
    WHERE_BYTES = 100,
    TEXT_BYTES = 400,
    TRACEBACK_BYTES_IN_ALL = 256 << 10
};

static void pass_on(const NoteTaker *notes, Cause cause, const char *where, const char *text,
                    const char *traceback) {
    notes->plan->take_note(notes->plan->context,
                           &(Note){notes->tick, notes->side, cause, where, text, traceback});
}

static char *short_line(const char *text, gsize most_bytes) {
    char *line = text_line(text ? text : "", (int)most_bytes);
    if (strlen(line) > most_bytes)
        *g_utf8_find_prev_char(line, line + most_bytes) = '\0';
    return line;
}

void notes_take(NoteTaker *notes, Note note) {
    if (cause_kind(note.cause) == NOTE_WARNING && ++notes->warnings[note.cause] > MOST_WARNINGS)
        return;
    bool has_traceback = note.traceback && notes->traceback_bytes < TRACEBACK_BYTES_IN_ALL;
    g_autofree char *where = short_line(note.where, WHERE_BYTES);
    g_autofree char *text = short_line(note.text, TEXT_BYTES);
    g_autofree char *traceback = text_printable(has_traceback ? note.traceback : "");
    notes->traceback_bytes += strlen(traceback);
    pass_on(notes, note.cause, where, text, traceback);
}

void notes_take_mark(NoteTaker *notes, Mark mark) {
    notes->marks_on_it = mark.tick == notes->marked_tick ? notes->marks_on_it : 0;
    notes->marked_tick = mark.tick;
    mark.side = notes->side;
    if (notes->marks < MOST_MARKS && notes->marks_on_it < MOST_MARKS_A_TICK) {
        notes->marks++;
        notes->marks_on_it++;
        if (notes->plan->take_mark)
            notes->plan->take_mark(notes->plan->context, &mark);
    } else if (notes->warnings[CAUSE_MARKS_FULL] == 0) {
        notes_take(notes, (Note){.cause = CAUSE_MARKS_FULL,
                                 .text = "it drew more than 100 marks on a tick, or 10,000 in the "
                                         "match: the rest are dropped"});
    }
}

void notes_take_prints(NoteTaker *notes, Channel *channel) {
    if (channel->printed->len > 0) {
        g_autofree char *text =
            g_utf8_make_valid(channel->printed->str, (gssize)channel->printed->len);
        g_string_truncate(channel->printed, 0);
        pass_on(notes, CAUSE_PRINT, "", text, "");
    }
    if (channel->printed_in_all > LOG_LIMIT && !notes->log_full) {
        notes->log_full = true;
        pass_on(notes, CAUSE_LOG_FULL, "", "it printed more than 64 KiB: the rest is dropped", "");
    }
}
