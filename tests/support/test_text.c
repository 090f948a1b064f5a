#include "support/text.h"

#include "testing.h"

TEST(control_characters_and_bad_bytes_are_replaced) {
    g_autofree char *text = text_printable("a\033[2J\xc2\x9b\xff\r\n\té");
    assert_string_equal(text, "a\uFFFD[2J\uFFFD\uFFFD\n\té");
}

TEST(a_line_is_cut_by_characters) {
    g_autofree char *cut = text_line(" éé\néé ", 4);
    g_autofree char *whole = text_line(" éé\néé ", 5);
    assert_string_equal(cut, "éé …");
    assert_string_equal(whole, "éé éé");
}

TEST(wide_and_combining_characters_take_their_own_width) {
    assert_int_equal(text_width("e\u0301日"), 3);
}

TEST(a_near_word_is_suggested_and_a_far_one_is_not) {
    const char *const words[] = {"match", "matches", "show"};
    assert_string_equal(text_nearest("mtach", words, 3), "match");
    assert_string_equal(text_nearest("SHOW", words, 3), "show");
    assert_null(text_nearest("tournament", words, 3));
}
