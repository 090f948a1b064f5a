#include "model/identity.h"
#include "testing.h"

#include <stdbool.h>

static bool same_model(const char *one, const char *other) {
    g_autofree char *first = model_key(one);
    g_autofree char *second = model_key(other);
    return g_str_equal(first, second);
}

TEST(case_and_gaps_do_not_make_another_model) {
    assert_true(same_model("GPT-5", "gpt5"));
    assert_true(same_model("Claude Opus 4.1", "claude_opus-4-1"));
    assert_true(same_model("GPT\u20115", " gpt 5 "));
}

TEST(a_gap_between_digits_does) {
    assert_false(same_model("model 3.5", "model 35"));
    assert_false(same_model("gpt-5", "gpt-5-mini"));
}
