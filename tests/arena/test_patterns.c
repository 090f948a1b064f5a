#include "coach/include.h"

#include "core/text.h"
#include "testing.h"

static void assert_cleaned(const char *typed, const char *expected) {
    OWNED char *clean = include_clean(typed, &(const char *){NULL});
    assert_string_equal(clean ? clean : "refused", expected);
}

TEST(a_path_has_one_spelling_and_stays_inside) {
    assert_cleaned("./data//", "data");
    assert_cleaned(".\\data\\a.json", "data/a.json");
    assert_cleaned(".", "*");
    assert_cleaned("/etc/passwd", "refused");
    assert_cleaned("data/../../x", "refused");
    assert_cleaned("**/a/**", "refused");
}

TEST(a_folder_names_all_in_it_but_what_is_hidden) {
    assert_true(include_names("data", "data/deep/a.json", false));
    assert_false(include_names("data", "database/a.json", false));
    assert_false(include_names("data", "data/.DS_Store", false));
    assert_false(include_names("*", "brain/__pycache__/a.pyc", false));
}

TEST(one_star_stays_in_a_folder_and_two_do_not) {
    assert_true(include_names("*.json", "a.json", false));
    assert_false(include_names("*.json", "data/a.json", false));
    assert_true(include_names("**/*.json", "a.json", false));
    assert_true(include_names("data/**/*.json", "data/b/c/a.json", false));
    assert_false(include_names("data/**/*.json", "other/a.json", false));
    assert_false(include_names("data/**/*.json", "data/a.txt", false));
    assert_true(include_names("w[1].json", "w[1].json", false));
}

TEST(only_folders_that_may_hold_a_match_are_entered) {
    assert_true(include_names("data/b/*.json", "data", true));
    assert_false(include_names("data/b/*.json", "data", false));
    assert_false(include_names("data/b/*.json", "data/c", true));
    assert_true(include_names("data/**/*.json", "data/c", true));
}
