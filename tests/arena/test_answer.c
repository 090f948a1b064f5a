#include "coach/answer.h"

#include "testing.h"

#define HEAD "import math\n\nSPEED = 5\n"
#define TAIL "def decide(state, memory):\n    return {\"type\": \"defend\"}, memory\n"
#define BOT HEAD "\n" TAIL
#define FENCED(language, code) "```" language "\n" code "```\n"

/* The candidates are tried in turn, and the first that loads is taken. */
static void assert_candidate(const char *answer, guint place, const char *code) {
    g_autoptr(GPtrArray) candidates = answer_candidates(answer);
    assert_true(place < candidates->len);
    g_autofree char *wanted = g_strchomp(g_strdup(code));
    assert_string_equal(g_strchomp(candidates->pdata[place]), wanted);
}

TEST(bare_code_is_taken_as_it_is) {
    assert_candidate(BOT, 0, BOT);
}

TEST(prose_is_cut_from_around_bare_code) {
    assert_candidate("Sure! Here is the bot.\n\n" BOT "\nIt defends.\n", 1, BOT);
}

TEST(blocks_in_other_languages_are_passed_over) {
    assert_candidate(FENCED("yaml", "def decide: x\n") FENCED("", BOT) FENCED("sh", "ls\n"), 0,
                     BOT);
}

TEST(an_excerpt_does_not_replace_the_whole) {
    assert_candidate(FENCED("python", BOT) "Note:\n" FENCED("python", "def decide(s, m): ...\n"), 0,
                     BOT);
}

TEST(a_correction_replaces_the_first_try) {
    assert_candidate(FENCED("python", BOT) "Or rather:\n" FENCED("python", BOT "X = 1\n"), 0,
                     BOT "X = 1\n");
}

TEST(a_bot_in_two_blocks_is_joined) {
    assert_candidate(FENCED("python", HEAD) "and\n" FENCED("python", TAIL), 1, BOT);
}

TEST(a_draft_in_the_reasoning_is_ignored) {
    assert_candidate("<think>" FENCED("python", BOT BOT BOT) "</think>\n" FENCED("python", BOT), 0,
                     BOT);
}

TEST(a_block_that_was_cut_off_runs_to_the_end) {
    assert_candidate("```py\n" BOT, 0, BOT);
    assert_true(answer_is_cut_off(FENCED("py", HEAD) "```py\n" TAIL));
    assert_false(answer_is_cut_off("<think>```py\n</think>" FENCED("py", BOT)));
}

TEST(a_terminals_escapes_and_spinner_are_dropped) {
    assert_candidate("\033[?25l⠙ \033[2K\033[1G\033[?25h```python\n" BOT "```\033[?25h\n", 0, BOT);
}

TEST(a_block_in_a_list_loses_its_indent_with_windows_line_ends_too) {
    assert_candidate(
        "1. Save:\r\n   ```python\r\n   def decide(s, m):\r\n       pass\r\n   ```\r\nDone.", 0,
        "def decide(s, m):\r\n    pass");
}

TEST(an_answer_without_a_bot_has_no_candidate) {
    g_autoptr(GPtrArray) refusal = answer_candidates("I cannot.");
    g_autoptr(GPtrArray) other_code = answer_candidates(FENCED("python", HEAD));
    assert_int_equal(refusal->len + other_code->len, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bare_code_is_taken_as_it_is),
        cmocka_unit_test(prose_is_cut_from_around_bare_code),
        cmocka_unit_test(blocks_in_other_languages_are_passed_over),
        cmocka_unit_test(an_excerpt_does_not_replace_the_whole),
        cmocka_unit_test(a_correction_replaces_the_first_try),
        cmocka_unit_test(a_bot_in_two_blocks_is_joined),
        cmocka_unit_test(a_draft_in_the_reasoning_is_ignored),
        cmocka_unit_test(a_block_that_was_cut_off_runs_to_the_end),
        cmocka_unit_test(a_terminals_escapes_and_spinner_are_dropped),
        cmocka_unit_test(a_block_in_a_list_loses_its_indent_with_windows_line_ends_too),
        cmocka_unit_test(an_answer_without_a_bot_has_no_candidate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
