#include "authoring/answered_bot.h"
#include "authoring/prompt.h"

#include "testing.h"

#include <string.h>

#define HEAD "import math\n\nSPEED = 5\n"
#define TAIL "def decide(state, memory):\n    return {\"type\": \"defend\"}, memory\n"
#define BOT HEAD "\n" TAIL
#define WRONG "def decide(state, memory):\n    return {\"type\": \"attack\"}, memory\n"
#define USING(name) "def decide(state, memory):\n    return " name ", memory\n"
#define HELPER "def rest():\n    return {\"type\": \"idle\"}\n"
#define FENCED(language, code) "```" language "\n" code "```\n"
#define PYTHON(code) FENCED("python", code)

/* `said` is part of the first assumption, or NULL if there must be none. */
static void assert_read(const char *text, const char *code, const char *said) {
    g_auto(Answer) answer = answer_read(text);
    assert_non_null(answer.code);
    assert_string_equal(answer.code, code);
    const char *first = answer.assumptions ? answer.assumptions[0] : NULL;
    if (said ? !first || !strstr(first, said) : first != NULL)
        fail_msg("it assumed: %s", first ? first : "nothing");
    g_auto(Answer) again = answer_read(code);
    assert_string_equal(again.code, code);
}

static void assert_problem(const char *text, const AnswerProblem *problem) {
    g_auto(Answer) answer = answer_read(text);
    assert_ptr_equal(answer.problem, problem);
    assert_null(answer.code);
}

TEST(plain_code_is_taken_as_it_is_with_its_mistakes) {
    const char *const codes[] = {
        BOT,
        "\n\n# A heading.\n" BOT,
        "improt math\n\n" TAIL,
        "Improt math\n" TAIL,
        "form math import sqrt, cos\n" TAIL,
        BOT "\nMODE = \"atack_melee\"\n",
        BOT "SPEED 5\n",
        BOT "if __name__ == \"__main__\":\n    print(1)\n",
        "def  decide(state, memory):\n    pass\n",
        "def act(state):\n    pass\n",
        "\"\"\"Play it with:\n\n```\nbotarena match mine rusher\n```\nIt is a good "
        "bot.\n\"\"\"\n" TAIL,
        "NAMES = [\nA,\n\"it’s\u00a0“x”\",\n]\n# “so”\n" TAIL,
        "速度 = 5\n" TAIL,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        assert_read(codes[i], codes[i], NULL);
}

TEST(prose_is_cut_from_around_code_without_fences) {
    assert_read("Sure! Here's the bot.\n\n" BOT "\nIt defends.\n", BOT, NULL);
    assert_read("Here's a bot:\npython\nCopy code\n" WRONG
                "\nHow it works\n  - It doesn't move at all\n",
                WRONG, NULL);
    assert_read("It's this:\n\ndef decide(s, m):\n    return (1, m\n\nThat's all that it does.\n",
                "def decide(s, m):\n    return (1, m\n", NULL);
    assert_read("这是机器人：\n" BOT "\nhere is what it does for you\n", BOT, NULL);
    assert_read("Speed five\n" BOT, BOT, "line 1 of the answer was taken for prose");
}

TEST(what_copying_adds_is_not_code) {
    const char *const copies[] = {
        "  import math\n  \n  SPEED = 5\n\n  def decide(state, memory):\n      return {\"type\": "
        "\"defend\"}, memory\n",
        "import math\n \n SPEED = 5\n\n def decide(state, memory):\n     return {\"type\": "
        "\"defend\"}, memory",
        "> ```py\n> import math\n>\n> SPEED = 5\n>\n> def decide(state, memory):\n>     return "
        "{\"type\": \"defend\"}, memory\n> ```",
        HEAD "\n\u200bdef\u00a0decide(state, memory):\n\u00a0\u00a0\u00a0\u00a0return {“type”: "
             "“defend”}, memory\n",
        "\"" HEAD
        "\ndef decide(state, memory):\n    return {\"\"type\"\": \"\"defend\"\"}, memory\"\n",
        "import math\r\rSPEED = 5\r\rdef decide(state, memory):\r    return {\"type\": "
        "\"defend\"}, memory\r",
        "\033[?25l⠙ \033[2K\033[1G\033[?25h```python\n" BOT "```\033[?25h\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(copies); i++)
        assert_read(copies[i], BOT, NULL);
    assert_read(
        "1. Save:\r\n   ```python\r\n   def decide(s, m):\r\n       pass\r\n   ```\r\nDone.",
        "def decide(s, m):\n    pass\n", NULL);
}

TEST(a_fence_may_share_its_line) {
    assert_read("Here's the bot: ```python\n" BOT "``` Good luck!", BOT, NULL);
    assert_read("```python " HEAD
                "\ndef decide(state, memory):\n    return {\"type\": \"defend\"}, memory```",
                BOT, NULL);
    assert_read("Put it in ```bot.py``` first.\n" PYTHON(BOT), BOT, NULL);
    assert_read(BOT "```\nIt defends, and that's all.\n", BOT, NULL);
    assert_read(PYTHON("\"\"\"Run:\n```\nx\n```\n\"\"\"\n" TAIL),
                "\"\"\"Run:\n```\nx\n```\n\"\"\"\n" TAIL, NULL);
}

TEST(blocks_in_other_languages_are_passed_over) {
    assert_read(FENCED("yaml", "def decide: x\n") FENCED("", BOT) FENCED("sh", "ls\n")
                    FENCED("", "botarena check .\n"),
                BOT, NULL);
}

TEST(a_correction_is_played_even_with_a_mistake) {
    assert_read(PYTHON(BOT) "Corrected:\n" PYTHON(WRONG), WRONG,
                "lines 11 to 12 is played, and the one in lines 2 to 7");
    assert_read(BOT "\nThat only defends. Corrected:\n\n" WRONG, WRONG, "was left out");
    assert_read(PYTHON(BOT) "The old one was wrong, so use this:\n" PYTHON(WRONG), WRONG,
                "was left out");
}

TEST(an_old_version_an_excerpt_or_the_reasoning_is_not_played) {
    assert_read(PYTHON(WRONG) "The old one was:\n" PYTHON(BOT), WRONG, "was left out");
    assert_read(PYTHON(BOT) "Note:\n" PYTHON("def decide(s, m): ...\n"), BOT,
                "in line 11 was left out");
    assert_read("<think>" PYTHON(WRONG) "</think>\n" PYTHON(BOT), BOT, "reasoning");
}

TEST(the_blocks_that_the_bot_needs_are_joined_to_it) {
    assert_read(PYTHON(HEAD) "and\n" PYTHON(TAIL), BOT, NULL);
    assert_read(PYTHON(USING("rest()")) "It needs:\n" PYTHON(HELPER), USING("rest()") "\n" HELPER,
                NULL);
    assert_read(PYTHON(HELPER "\n" WRONG) "Replace decide:\n" PYTHON(USING("rest()")),
                HELPER "\n\n" USING("rest()"), "was kept");
    assert_read(HELPER "\nThen comes the main function:\n" USING("rest()"),
                HELPER "\n" USING("rest()"), "was joined");
    assert_read(PYTHON("state = {}\n") PYTHON(BOT) PYTHON("SPEED = 7\n"), BOT,
                "line 2 of the answer was left out");
}

TEST(no_draft_stands_in_for_a_block_that_was_cut_off) {
    assert_problem(PYTHON(BOT) "Better:\n```python\ndef decide(s, m):\n    return {\"type\":",
                   &ANSWER_CUT_OFF);
    assert_problem(PYTHON(BOT) "Better:\n```python\ndef decide(s, m):\n    x = 1\n",
                   &ANSWER_CUT_OFF);
    assert_problem(PYTHON(BOT) "Better:\n```python\nimport math\n", &ANSWER_CUT_OFF);
    assert_problem(PYTHON(BOT) "Better:\n```python\n", &ANSWER_CUT_OFF);
    assert_read("```py\n" BOT, BOT, "no closing fence");
}

TEST(an_answer_without_a_bot_has_no_code) {
    assert_problem("I cannot.", &ANSWER_WITHOUT_CODE);
    assert_problem(PYTHON(HEAD), &ANSWER_WITHOUT_CODE);
}

TEST(the_prompts_own_sample_is_no_bot) {
    Rules rules = rules_standard();
    g_autofree char *plain = prompt_text(&rules);
    g_autofree char *forged = prompt_for_forge(&rules, &(ForgePrompt){"Win.", WRONG, "It lost."});
    assert_problem(plain, &ANSWER_IS_PROMPT);
    assert_problem(forged, &ANSWER_IS_PROMPT);
    g_autofree char *conversation = g_strconcat(forged, PYTHON(BOT), NULL);
    assert_read(conversation, BOT, NULL);
}

TEST(any_mixture_of_pieces_is_read_without_harm) {
    const char *const pieces[] = {
        "```",     "```python", "~~~",    "\n", "\n",   " ",
        "\"\"\"",  "“",         "'",      "#",  "\\",   "(",
        "> ",      "é",         "\u200b", TAIL, HELPER, "The old one is this.",
        "</think>"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int count = g_rand_int_range(random, 0, 14); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_auto(Answer) answer = answer_read(text->str);
        assert_true(answer.code ? g_utf8_validate(answer.code, -1, NULL) : answer.problem != NULL);
    }
}

TEST(no_draft_stands_in_for_an_answer_that_ends_inside_its_reasoning) {
    assert_problem("<think>\nA sketch:\n" PYTHON(WRONG) "That is useless, so",
                   &ANSWER_ONLY_REASONS);
    assert_problem("Thinking...\n" PYTHON(WRONG), &ANSWER_ONLY_REASONS);
    assert_problem("analysisWe need a bot.\n" WRONG, &ANSWER_ONLY_REASONS);
    assert_read("analysis = 1\n" TAIL, "analysis = 1\n" TAIL, NULL);
}

TEST(the_names_of_channels_and_end_tokens_are_not_code) {
    assert_read("analysisDraft:\n" WRONG "Need better.assistantfinal" BOT, BOT, "reasoning");
    assert_read("<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>" BOT
                "<|return|>",
                BOT, NULL);
    assert_read("Thinking...\nHm.\n...done thinking.\n\n" PYTHON(BOT) " [end of text]\n", BOT,
                NULL);
}

#define ESCAPED "def decide(state, memory):\\n    return {\\\"type\\\": \\\"defend\\\"}, memory\\n"

TEST(an_answer_in_json_or_with_written_line_ends_is_unwrapped) {
    assert_read("def decide(state, memory):\\n    return {\"type\": \"defend\"}, memory\\n", TAIL,
                NULL);
    assert_read("\"" ESCAPED "\"", TAIL, NULL);
    assert_read("{\"is_error\": false, \"result\": \"Here:\\n```python\\n" ESCAPED "```\"}", TAIL,
                NULL);
    assert_read("{\n \"content\": \"# \\u00e9\\ud83e\\udd16\\u003c\\n" ESCAPED "\",\n"
                " \"reasoning\": \"def decide():\\n    pass\"\n}",
                "# é🤖<\n" TAIL, NULL);
    assert_read(FENCED("json", "{\"code\": \"" ESCAPED "\"}\n"), TAIL, NULL);
    assert_problem("{\"result\": \"" ESCAPED, &ANSWER_CUT_OFF);
    assert_read("BANNER = \"a\\n b\"\n" TAIL, "BANNER = \"a\\n b\"\n" TAIL, NULL);
}

TEST(a_correction_after_the_bot_replaces_the_helper_in_its_place) {
#define BROKEN "def rest():\n    return {\n\"type\": 1,\n}\n\n"
    assert_read(PYTHON(BROKEN USING("rest()")) "Oops. Replace `rest` with:\n" PYTHON(HELPER),
                HELPER USING("rest()"), "`rest` in lines 12 to 13 of the answer is played");
    assert_read(
        PYTHON(BROKEN USING("rest()")) "If you like, you could change it to:\n" PYTHON(HELPER),
        BROKEN USING("rest()"), "defines `rest` again");
}

TEST(a_comment_in_place_of_code_is_found) {
    const char *const gaps[] = {"# ... the chasing and melee logic stays as before ...",
                                "# ...",
                                "# … existing code …",
                                "# Rest of the code is unchanged",
                                "# (same as before)",
                                "# your logic goes here"};
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++) {
        g_autofree char *code =
            g_strdup_printf("def decide(state, memory):\n    %s\n    return 1\n", gaps[i]);
        assert_int_equal(answer_find_gap(code), 2);
    }
    assert_int_equal(
        answer_find_gap("# ...or else dodge\nx = 1\n# Same as before\ny = 2\n"
                        "\"\"\"\n# ...\n\"\"\"\n# The hill stays the same for 20 ticks.\n"),
        0);
}
