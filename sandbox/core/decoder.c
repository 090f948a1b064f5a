#include "core/decoder.h"

#include <string.h>

static bool size_fits(FrameHeader header) {
    switch (header.type) {
    case FRAME_CONFINED:
        return header.size == sizeof(ConfinedFrame);
    case FRAME_LOADED:
        return header.size == 0;
    case FRAME_ACTION:
        return header.size == sizeof(ActionFrame);
    case FRAME_MARK:
        return header.size == sizeof(Mark);
    case FRAME_BYTECODE:
        return header.size <= BYTECODE_LIMIT;
    case FRAME_BROKEN:
    case FRAME_FAULT:
    case FRAME_WARNING:
        return header.size >= sizeof(NoteFrame) && header.size <= NOTE_FRAME_LIMIT;
    default:
        return false;
    }
}

static bool decode_action(Frame *frame) {
    ActionFrame sent;
    memcpy(&sent, frame->payload, sizeof sent);
    frame->note.tick = sent.tick;
    frame->action = (Action){.type = sent.type,
                             .has_facing = sent.has_facing != 0,
                             .vector = {sent.dx, sent.dy},
                             .facing = {sent.facing_dx, sent.facing_dy}};
    return action_is_valid(&frame->action);
}

Mark frame_mark(const Frame *frame) {
    Mark mark;
    memcpy(&mark, frame->payload, sizeof mark);
    return mark;
}

static bool decode_mark(Frame *frame) {
    Mark mark = frame_mark(frame);
    frame->note.tick = mark.tick;
    return mark_is_valid(&mark);
}

static bool take_string(const char **rest, const char *end, const char **string) {
    const char *nul = memchr(*rest, '\0', (size_t)(end - *rest));
    *string = *rest;
    *rest = nul ? nul + 1 : end;
    return nul != NULL;
}

/* Returns true if a worker may report this cause of a fault or warning. Other causes, such as
 * lateness, are decided by the host. */
static bool worker_may_claim(FrameType type, uint32_t cause) {
    if (type == FRAME_FAULT)
        return cause == CAUSE_EXCEPTION || cause == CAUSE_INVALID;
    return cause >= CAUSE_EXTRA_KEY && cause <= CAUSE_MAYBE_NOT_PORTABLE;
}

static bool decode_note(Frame *frame) {
    NoteFrame sent;
    memcpy(&sent, frame->payload, sizeof sent);
    if (!worker_may_claim(frame->type, sent.cause))
        return false;
    const char *rest = frame->payload + sizeof sent, *end = frame->payload + frame->payload_size;
    Note *note = &frame->note;
    note->tick = sent.tick;
    note->cause = sent.cause;
    return take_string(&rest, end, &note->where) && take_string(&rest, end, &note->text) &&
           take_string(&rest, end, &note->traceback) && rest == end;
}

static bool decode_payload(Frame *frame) {
    const char *rest = frame->payload;
    switch (frame->type) {
    case FRAME_ACTION:
        return decode_action(frame);
    case FRAME_MARK:
        return decode_mark(frame);
    case FRAME_FAULT:
    case FRAME_WARNING:
        return decode_note(frame);
    case FRAME_BROKEN:
        return take_string(&rest, rest + frame->payload_size, &frame->note.text);
    default:
        return true;
    }
}

Decoded frame_decode(const void *bytes, size_t size, Frame *frame) {
    FrameHeader header;
    if (size < sizeof header)
        return DECODE_INCOMPLETE;
    memcpy(&header, bytes, sizeof header);
    if (!size_fits(header))
        return DECODE_JUNK;
    if (size - sizeof header < header.size)
        return DECODE_INCOMPLETE;
    *frame = (Frame){.type = header.type,
                     .length = sizeof header + header.size,
                     .payload = (const char *)bytes + sizeof header,
                     .payload_size = header.size};
    return decode_payload(frame) ? DECODE_FRAME : DECODE_JUNK;
}
