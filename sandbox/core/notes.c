#include "core/notes.h"

#include "core/text.h"

enum {
    MOST_WARNINGS = 16 /* per cause */,
    WHERE_BYTES = 100,
    TEXT_BYTES = 400,
    TRACEBACK_BYTES_IN_ALL = 256 << 10
};

static void pass_on(const NoteTaker *notes, Cause cause, const char *where, const char *text,
                    const char *traceback) {
    notes->take_note(notes->context, &(Note){.tick = notes->tick,
                                             .side = notes->side,
                                             .cause = cause,
                                             .where = where,
                                             .text = text,
                                             .traceback = traceback});
}

static char *short_line(const char *text, size_t most_bytes) {
    char *line = text_line(text ? text : "", (int)most_bytes);
    if (strlen(line) <= most_bytes)
        return line;
    char *end = line + most_bytes - 1;
    while ((*end & 0xc0) == 0x80) /* inside a UTF-8 character */
        end--;
    *end = '\0';
    return line;
}

void notes_take(NoteTaker *notes, Note note) {
    if (cause_kind(note.cause) == NOTE_WARNING && ++notes->warnings[note.cause] > MOST_WARNINGS)
        return;
    bool has_traceback = note.traceback && notes->traceback_bytes < TRACEBACK_BYTES_IN_ALL;
    OWNED char *where = short_line(note.where, WHERE_BYTES);
    OWNED char *text = short_line(note.text, TEXT_BYTES);
    OWNED char *traceback = text_printable(has_traceback ? note.traceback : "");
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
        if (notes->take_mark)
            notes->take_mark(notes->context, &mark);
    } else if (notes->warnings[CAUSE_MARKS_FULL] == 0) {
        notes_take(notes, (Note){.cause = CAUSE_MARKS_FULL,
                                 .text = "it drew more than 100 marks on a tick, or 10,000 in the "
                                         "match: the rest are dropped"});
    }
}

void notes_take_prints(NoteTaker *notes, const char *text, bool overflowed) {
    if (*text)
        pass_on(notes, CAUSE_PRINT, "", text, "");
    if (overflowed && !notes->log_full) {
        notes->log_full = true;
        pass_on(notes, CAUSE_LOG_FULL, "", "it printed more than 64 KiB: the rest is dropped", "");
    }
}
char *notes_lateness(const NoteTaker *notes, const Rules *rules, bool is_stuck) {
    OWNED char *late =
        notes->tick == TICK_LOAD
            ? text_format(
                  "importing the bot took more than %d ms (load_ms): do less work at the top level",
                  rules->load_ms)
            : text_format("late: decide took more than %d ms (tick_ms)", rules->tick_ms);
    OWNED char *stuck =
        text_format(", and it did not stop within %d ms of being interrupted", rules->tick_ms);
    OWNED char *advice = text_format(". If it builds a table on its first tick, build that at the "
                                     "top level of the file, which has %d ms",
                                     rules->load_ms);
    return text_format("%s%s%s", late, is_stuck ? stuck : "", notes->tick == 0 ? advice : "");
}
