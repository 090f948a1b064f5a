#include "replay/replay.h"

#include "core/text.h"
#include "engine/start.h"

#include <math.h>
#include <string.h>

Replay *replay_new(void) {
    return calloc(1, sizeof(Replay));
}

Replay *replay_begin(const Rules *rules, int64_t seed) {
    Replay *replay = replay_new();
    *replay = (Replay){.rules = *rules, .seed = seed, .start = start_from_seed(rules, seed)};
    return replay;
}

void replay_free(Replay *replay) {
    arrfree(replay->ticks);
    arrfree(replay->notes);
    arrfree(replay->marks);
    text_list_free(replay->strings);
    free(replay);
}

static const char *keep_line(Replay *replay, const char *text) {
    return arrput(replay->strings, text_line(text, NAME_MOST_CHARACTERS));
}

void replay_set_bot(Replay *replay, int side, Contestant bot) {
    replay->bots[side] = (Contestant){.name = keep_line(replay, bot.name),
                                      .llm = keep_line(replay, bot.llm),
                                      .source_hash = keep_line(replay, bot.source_hash)};
}

void replay_set_tag(Replay *replay, int side, const char *tag) {
    replay->tags[side] = tag && *tag ? keep_line(replay, tag) : NULL;
}

void replay_set_python(Replay *replay, const char *version) {
    replay->python = *version ? keep_line(replay, version) : NULL;
}

static const char *keep(Replay *replay, const char *text) {
    return *text ? arrput(replay->strings, strdup(text)) : "";
}

void replay_add_note(Replay *replay, const Note *note) {
    Note kept = {.tick = note->tick,
                 .side = note->side,
                 .cause = note->cause,
                 .where = keep(replay, note->where),
                 .text = keep(replay, note->text),
                 .traceback = keep(replay, note->traceback)};
    /* Keep each tick's notes sorted by side. Which bot answers first is a matter of chance, and
     * must not affect the file. */
    int place = arrlen(replay->notes);
    while (place > 0 && replay->notes[place - 1].tick == note->tick &&
           replay->notes[place - 1].side > note->side)
        place--;
    arrins(replay->notes, place, kept);
}

/* Turns `text` into one printable line in place, without cutting a UTF-8 character in half. */
static void tidy_text(char *text, int size) {
    OWNED char *line = text_line(text, size);
    const char *end = line;
    for (const char *next = line; *next && (text_next(&next), next - line < size);)
        end = next;
    snprintf(text, (size_t)size, "%.*s", (int)(end - line), line);
}

void replay_add_mark(Replay *replay, const Mark *mark) {
    Mark kept = *mark;
    /* Round to three decimal places to keep replay files small. The difference is invisible on
     * screen. */
    for (int i = 0; i < MARK_NUMBERS; i++)
        kept.numbers[i] = round(mark->numbers[i] * 1000) / 1000;
    tidy_text(kept.colour, sizeof kept.colour);
    tidy_text(kept.text, sizeof kept.text);
    int place = arrlen(replay->marks);
    while (place > 0 && replay->marks[place - 1].tick == mark->tick &&
           replay->marks[place - 1].side > mark->side)
        place--;
    arrins(replay->marks, place, kept);
}

static void drop_marks(Replay *replay, int side) {
    int kept = 0;
    for (int i = 0; i < arrlen(replay->marks); i++)
        if (replay->marks[i].side != side)
            replay->marks[kept++] = replay->marks[i];
    arrsetlen(replay->marks, kept);
}

void replay_drop_logs(Replay *replay, int side) {
    drop_marks(replay, side);
    int kept = 0;
    for (int i = 0; i < arrlen(replay->notes); i++) {
        Note note = replay->notes[i];
        bool hosts_words = note.cause != CAUSE_EXCEPTION && note.cause != CAUSE_INVALID &&
                           note.cause != CAUSE_LOAD;
        if (note.side == side)
            note = (Note){.tick = note.tick,
                          .side = side,
                          .cause = note.cause,
                          .where = "",
                          .text = hosts_words ? note.text : "(message left out)",
                          .traceback = ""};
        if (note.side != side || cause_kind(note.cause) == NOTE_FAULT)
            replay->notes[kept++] = note;
    }
    arrsetlen(replay->notes, kept);
}

bool replay_drop_prints(Replay *replay, int side) {
    int before = arrlen(replay->notes) + arrlen(replay->marks), kept = 0;
    drop_marks(replay, side);
    for (int i = 0; i < arrlen(replay->notes); i++)
        if (replay->notes[i].side != side || replay->notes[i].cause != CAUSE_PRINT)
            replay->notes[kept++] = replay->notes[i];
    arrsetlen(replay->notes, kept);
    return kept + arrlen(replay->marks) < before;
}

void replay_drop_tracebacks(Replay *replay, int side) {
    for (int i = 0; i < arrlen(replay->notes); i++)
        if (replay->notes[i].side == side)
            replay->notes[i].traceback = "";
}

int replay_length(const Replay *replay) {
    return (int)arrlen(replay->ticks);
}

const Tick *replay_tick(const Replay *replay, int tick) {
    return &replay->ticks[tick];
}

const World *replay_world(const Replay *replay, int tick) {
    return tick == 0 ? &replay->start : &replay_tick(replay, tick - 1)->after;
}

const Fighter *replay_before(const Replay *replay, int tick) {
    return replay_world(replay, tick)->fighters;
}
