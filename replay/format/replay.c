#include "replay/replay.h"

#include "support/text.h"

#include <math.h>
#include <string.h>

Replay *replay_new(void) {
    Replay *replay = g_new0(Replay, 1);
    replay->ticks = g_array_new(FALSE, FALSE, sizeof(Tick));
    replay->notes = g_array_new(FALSE, FALSE, sizeof(Note));
    replay->marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    replay->strings = g_string_chunk_new(512);
    return replay;
}

void replay_free(Replay *replay) {
    g_array_unref(replay->ticks);
    g_array_unref(replay->notes);
    g_array_unref(replay->marks);
    g_string_chunk_free(replay->strings);
    g_free(replay);
}

static const char *keep_line(Replay *replay, const char *text) {
    g_autofree char *line = text_line(text, NAME_MOST_CHARACTERS);
    return g_string_chunk_insert(replay->strings, line);
}

void replay_set_bot(Replay *replay, int side, Contestant bot) {
    replay->bots[side] = (Contestant){keep_line(replay, bot.name), keep_line(replay, bot.llm),
                                      keep_line(replay, bot.source_hash)};
}

void replay_set_tag(Replay *replay, int side, const char *tag) {
    replay->tags[side] = tag && *tag ? keep_line(replay, tag) : NULL;
}

void replay_set_python(Replay *replay, const char *version) {
    replay->python = *version ? keep_line(replay, version) : NULL;
}

static const char *keep(Replay *replay, const char *text) {
    return *text ? g_string_chunk_insert(replay->strings, text) : "";
}

void replay_add_note(Replay *replay, const Note *note) {
    Note kept = {note->tick,
                 note->side,
                 note->cause,
                 keep(replay, note->where),
                 keep(replay, note->text),
                 keep(replay, note->traceback)};
    /* Which bot answers first is chance, and must not show in the file. */
    guint place = replay->notes->len;
    while (place > 0 && replay_note(replay, place - 1)->tick == note->tick &&
           replay_note(replay, place - 1)->side > note->side)
        place--;
    g_array_insert_val(replay->notes, place, kept);
}

/* One printable line, cut between two characters. */
static void tidy_text(char *text, gsize size) {
    g_autofree char *line = text_line(text, (int)size);
    if (strlen(line) >= size)
        *g_utf8_find_prev_char(line, line + size) = '\0';
    g_strlcpy(text, line, size);
}

void replay_add_mark(Replay *replay, const Mark *mark) {
    Mark kept = *mark;
    for (int i = 0; i < MARK_NUMBERS; i++) /* finer than any screen, and half the digits */
        kept.numbers[i] = round(mark->numbers[i] * 1000) / 1000;
    tidy_text(kept.colour, sizeof kept.colour);
    tidy_text(kept.text, sizeof kept.text);
    guint place = replay->marks->len;
    while (place > 0 && replay_mark(replay, place - 1)->tick == mark->tick &&
           replay_mark(replay, place - 1)->side > mark->side)
        place--;
    g_array_insert_val(replay->marks, place, kept);
}

static void drop_marks(Replay *replay, int side) {
    guint kept = 0;
    for (guint i = 0; i < replay->marks->len; i++)
        if (replay_mark(replay, i)->side != side)
            g_array_index(replay->marks, Mark, kept++) = *replay_mark(replay, i);
    g_array_set_size(replay->marks, kept);
}

void replay_drop_logs(Replay *replay, int side) {
    drop_marks(replay, side);
    guint kept = 0;
    for (guint i = 0; i < replay->notes->len; i++) {
        Note note = *replay_note(replay, i);
        bool hosts_words = note.cause != CAUSE_EXCEPTION && note.cause != CAUSE_INVALID &&
                           note.cause != CAUSE_LOAD;
        if (note.side == side)
            note = (Note){
                note.tick, side, note.cause, "", hosts_words ? note.text : "(message left out)",
                ""};
        if (note.side != side || cause_kind(note.cause) == NOTE_FAULT)
            g_array_index(replay->notes, Note, kept++) = note;
    }
    g_array_set_size(replay->notes, kept);
}

bool replay_drop_prints(Replay *replay, int side) {
    guint before = replay->notes->len + replay->marks->len, kept = 0;
    drop_marks(replay, side);
    for (guint i = 0; i < replay->notes->len; i++)
        if (replay_note(replay, i)->side != side || replay_note(replay, i)->cause != CAUSE_PRINT)
            g_array_index(replay->notes, Note, kept++) = *replay_note(replay, i);
    g_array_set_size(replay->notes, kept);
    return kept + replay->marks->len < before;
}

void replay_drop_tracebacks(Replay *replay, int side) {
    for (guint i = 0; i < replay->notes->len; i++)
        if (replay_note(replay, i)->side == side)
            g_array_index(replay->notes, Note, i).traceback = "";
}

int replay_length(const Replay *replay) {
    return (int)replay->ticks->len;
}

const Tick *replay_tick(const Replay *replay, int tick) {
    return &g_array_index(replay->ticks, Tick, tick);
}

const Note *replay_note(const Replay *replay, guint index) {
    return &g_array_index(replay->notes, Note, index);
}

const Mark *replay_mark(const Replay *replay, guint index) {
    return &g_array_index(replay->marks, Mark, index);
}

const World *replay_world(const Replay *replay, int tick) {
    return tick == 0 ? &replay->start : &replay_tick(replay, tick - 1)->after;
}

const Fighter *replay_before(const Replay *replay, int tick) {
    return replay_world(replay, tick)->fighters;
}
