#include "core/decoder.h"

#include "testing.h"

typedef struct {
    FrameHeader header;
    ActionFrame action;
} Answer;

static Decoded decode_action(ActionFrame action, Frame *frame) {
    Answer answer = {{FRAME_ACTION, sizeof action}, action};
    return frame_decode(&answer, sizeof answer, frame);
}

TEST(an_action_is_incomplete_until_its_last_byte) {
    Answer answer = {{FRAME_ACTION, sizeof(ActionFrame)}, {7, ACTION_MOVE, 0, 3, -4}};
    Frame frame;
    for (size_t size = 0; size < sizeof answer; size++)
        assert_int_equal(frame_decode(&answer, size, &frame), DECODE_INCOMPLETE);
    assert_int_equal(frame_decode(&answer, sizeof answer, &frame), DECODE_FRAME);
    assert_true(frame.note.tick == 7 && frame.action.vector.x == 3 && frame.action.vector.y == -4);
}

TEST(an_action_that_the_worker_would_never_send_is_junk) {
    Frame frame;
    assert_int_equal(decode_action((ActionFrame){0, ACTION_MOVE, 0, NAN}, &frame), DECODE_JUNK);
    assert_int_equal(decode_action((ActionFrame){0, ACTION_TYPE_COUNT}, &frame), DECODE_JUNK);
    assert_int_equal(decode_action((ActionFrame){0, ACTION_MOVE, 1}, &frame), DECODE_JUNK);
    assert_int_equal(decode_action((ActionFrame){0, ACTION_IDLE, 0, 1}, &frame), DECODE_JUNK);
}

TEST(a_huge_frame_is_junk_from_its_header) {
    Frame frame;
    assert_int_equal(
        frame_decode(&(FrameHeader){FRAME_FAULT, UINT32_MAX}, sizeof(FrameHeader), &frame),
        DECODE_JUNK);
}

TEST(a_note_needs_three_ended_strings_and_a_cause_that_a_worker_may_claim) {
    struct {
        FrameHeader header;
        NoteFrame note;
        char strings[8];
    } fault = {{FRAME_FAULT, 16}, {3, CAUSE_EXCEPTION}, "a\0bc\0de"};
    Frame frame;
    assert_int_equal(frame_decode(&fault, sizeof fault, &frame), DECODE_FRAME);
    assert_string_equal(frame.note.text, "bc");
    fault.note.cause = CAUSE_PRINT;
    assert_int_equal(frame_decode(&fault, sizeof fault, &frame), DECODE_JUNK);
    fault.note.cause = CAUSE_INVALID;
    fault.strings[7] = 'f';
    assert_int_equal(frame_decode(&fault, sizeof fault, &frame), DECODE_JUNK);
}
