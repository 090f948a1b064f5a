/* Records what a side did on a tick, from its worker's reply or from a replay file. Neither source
 * is trusted. */
#include "fight.h"

#include "core/decoder.h"

static void fault(Fight *fight, int side, Note note) {
    Seat *seat = &fight->seats[side];
    note.cause = seat->notes.tick == TICK_LOAD ? CAUSE_LOAD : note.cause;
    notes_take(&seat->notes, note);
}

static void charge(Seat *seat, double us) {
    seat->own_us += (int64_t)us;
    if (seat->notes.tick != TICK_LOAD)
        seat->slowest_us = MAX(seat->slowest_us, (int64_t)us);
}

static bool is_expected(const Frame *frame, int tick) {
    if (frame->type == FRAME_LOADED)
        return tick == TICK_LOAD;
    bool needs_a_tick = frame->type == FRAME_ACTION || frame->type == FRAME_MARK;
    return frame->note.tick == tick &&
           (needs_a_tick ? tick != TICK_LOAD
                         : frame->type == FRAME_FAULT || frame->type == FRAME_WARNING);
}

/* Returns false unless the frames are any number of warnings and marks, followed by exactly one
 * answer. The answer is left in `frame`. */
static bool read_frames(NoteTaker *notes, const char *bytes, size_t size, Frame *frame) {
    for (; frame_decode(bytes, size, frame) == DECODE_FRAME && is_expected(frame, notes->tick);
         bytes += frame->length, size -= frame->length) {
        if (frame->type == FRAME_WARNING)
            notes_take(notes, frame->note);
        else if (frame->type == FRAME_MARK)
            notes_take_mark(notes, frame_mark(frame));
        else
            return frame->length == size;
    }
    return false;
}

EXPORT void core_hear_prints(Fight *fight, int side, const char *prints, bool overflowed) {
    notes_take_prints(&fight->seats[side].notes, prints, overflowed);
}

EXPORT void core_hear_junk(Fight *fight, int side) {
    fault(fight, side, (Note){.cause = CAUSE_PROTOCOL, .text = JUNK_TEXT});
}

EXPORT void core_hear(Fight *fight, int side, const char *frames, size_t size, double us,
                      bool is_late) {
    Seat *seat = &fight->seats[side];
    OWNED char *late = is_late ? notes_lateness(&seat->notes, fight->rules, false) : NULL;
    Frame frame;
    charge(seat, us);
    if (!read_frames(&seat->notes, frames, size, &frame))
        core_hear_junk(fight, side);
    else if (late)
        fault(fight, side,
              (Note){.tick = 0,
                     .side = 0,
                     .cause = CAUSE_LATE,
                     .where = frame.note.where,
                     .text = late,
                     .traceback = frame.note.traceback});
    else if (frame.type == FRAME_FAULT)
        fault(fight, side, frame.note);
    else
        seat->decision.action = frame.action;
}

EXPORT void core_hear_nothing(Fight *fight, int side, double us) {
    OWNED char *text = notes_lateness(&fight->seats[side].notes, fight->rules, true);
    charge(&fight->seats[side], us);
    fault(fight, side, (Note){.cause = CAUSE_STUCK, .text = text});
}

EXPORT void core_hear_crash(Fight *fight, int side, const char *why) {
    OWNED char *text = text_format("crashed: %s", why);
    fault(fight, side, (Note){.cause = CAUSE_CRASH, .text = text});
}

EXPORT bool core_is_dismissed(const Fight *fight, int side) {
    return fight->seats[side].decision.conduct == CONDUCT_FATAL;
}

static int index_of(const char *word, const char *const *words, int count) {
    int index = 0;
    while (index < count && strcmp(words[index], word) != 0)
        index++;
    return index;
}

/* core_note, core_mark and core_act take values from a replay file. Each returns false for a value
 * that no real match can contain. */
EXPORT bool core_note(Fight *fight, bool is_b, const char *cause, const char *where,
                      const char *text, const char *traceback) {
    const NoteTaker *notes = &fight->seats[is_b].notes;
    Note note = {.tick = notes->tick,
                 .side = is_b,
                 .cause = index_of(cause, CAUSE_NAMES, CAUSE_COUNT),
                 .where = where,
                 .text = text,
                 .traceback = traceback};
    if (note.cause < CAUSE_COUNT)
        notes->take_note(fight, &note);
    return note.cause < CAUSE_COUNT;
}

EXPORT bool core_mark(Fight *fight, bool is_b, const char *shape, const char *colour,
                      const char *text, double a, double b, double c, double d) {
    NoteTaker *notes = &fight->seats[is_b].notes;
    Mark mark = {.tick = notes->tick,
                 .side = is_b,
                 .shape = index_of(shape, SHAPE_NAMES, SHAPE_COUNT),
                 .numbers = {a, b, c, d}};
    snprintf(mark.colour, sizeof mark.colour, "%s", colour);
    snprintf(mark.text, sizeof mark.text, "%s", text);
    if (mark_is_valid(&mark))
        notes_take_mark(notes, mark);
    return mark_is_valid(&mark);
}

EXPORT bool core_act(Fight *fight, bool is_b, const char *type, double dx, double dy,
                     bool has_facing, double facing_dx, double facing_dy) {
    Action action = {.type = action_find(type),
                     .has_facing = has_facing,
                     .vector = {dx, dy},
                     .facing = {facing_dx, facing_dy}};
    fight->seats[is_b].decision.action =
        action_is_valid(&action) ? action : (Action){.type = ACTION_IDLE};
    return action_is_valid(&action);
}
