#include "replay/replay.h"

#include "support/text.h"

Replay *replay_new(void) {
    Replay *replay = g_new0(Replay, 1);
    replay->ticks = g_array_new(FALSE, FALSE, sizeof(Tick));
    replay->notes = g_array_new(FALSE, FALSE, sizeof(Note));
    replay->strings = g_string_chunk_new(512);
    return replay;
}

void replay_free(Replay *replay) {
    g_array_unref(replay->ticks);
    g_array_unref(replay->notes);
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

void replay_drop_logs(Replay *replay, int side) {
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

const Fighter *replay_before(const Replay *replay, int tick) {
    return tick == 0 ? replay->start : replay_tick(replay, tick - 1)->after;
}
