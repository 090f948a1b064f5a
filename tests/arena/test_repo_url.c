#include "fetch/repo_url.h"

#include "testing.h"

TEST(every_form_of_a_github_url_is_one_repository) {
    static const char *const forms[][2] = {
        {"https://github.com/owner/repo"},
        {"github.com/owner/repo/"},
        {" http://www.github.com/owner/repo.git\n"},
        {"WWW.GitHub.com/Owner/REPO.git/"},
        {"git@github.com:owner/repo"},
        {"ssh://git@github.com/owner/repo.git"},
        {"https://github.com:443/owner/repo?tab=readme-ov-file#a b"},
        {"github.com/owner/repo/tree/feature/Fast%20x/", "feature/Fast x"},
        {"github.com/owner/repo/blob/main/bot.py#L3", "main/bot.py"},
        {"https://raw.githubusercontent.com/owner/repo/refs/heads/main/bot.py?token=x",
         "main/bot.py"},
        {"raw.githubusercontent.com/owner/repo/main/bot.py", "main/bot.py"},
        {"github.com/owner/repo/commits/main/", "main"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_auto(RepoUrl) repo = {0};
        assert_true(repo_url_is_url(forms[i][0]));
        assert_true(repo_url_parse_url(forms[i][0], &repo, NULL));
        assert_string_equal(repo.repository, "github.com/owner/repo");
        assert_string_equal(repo.owner, "owner");
        assert_int_equal(g_ascii_strcasecmp(repo.url, "https://github.com/owner/repo"), 0);
        assert_int_equal(g_strcmp0(repo.tail, forms[i][1]), 0);
    }
}

TEST(another_host_keeps_its_path_as_typed) {
    g_auto(RepoUrl) repo = {0};
    assert_true(repo_url_parse_url("https://Git.example:8443/a/B/c.git/-/tree/dev", &repo, NULL));
    assert_string_equal(repo.url, "https://git.example:8443/a/B/c.git");
    assert_string_equal(repo.repository, "git.example:8443/a/b/c");
    assert_string_equal(repo.tail, "dev");
}

TEST(a_commit_is_found_in_each_hosts_link) {
    static const char *const forms[] = {"github.com/a/b@abc1234",
                                        "git@github.com:a/b.git@abc1234",
                                        "github.com/a/b#abc1234",
                                        "github.com/a/b/commit/abc1234#diff-1",
                                        "github.com/a/b/pull/3/commits/abc1234",
                                        "gitlab.example/a/b/-/commit/abc1234",
                                        "bitbucket.org/a/b/commits/abc1234"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_auto(RepoUrl) repo = {0};
        assert_true(repo_url_is_url(forms[i]) && repo_url_parse_url(forms[i], &repo, NULL));
        assert_true(g_str_has_suffix(repo.repository, "/a/b"));
        assert_string_equal(repo.revision, "abc1234");
    }
}

TEST(a_group_or_branch_may_hold_what_marks_a_view_or_commit) {
    g_auto(RepoUrl) group = {0};
    g_auto(RepoUrl) branch = {0};
    assert_true(repo_url_parse_url("git.example/a/b/src/c", &group, NULL));
    assert_string_equal(group.repository, "git.example/a/b/src/c");
    assert_true(repo_url_parse_url("github.com/a/b/tree/bot@2#facade", &branch, NULL));
    assert_string_equal(branch.tail, "bot@2");
    assert_null(branch.revision);
}

TEST(what_is_not_a_plain_https_repository_is_refused) {
    static const char *const refused[] = {"",
                                          "/etc",
                                          "../x/y",
                                          "file:///etc",
                                          "http://git.example/a/b",
                                          "https://me:secret@github.com/a/b",
                                          "https://github.com@git.example/a/b",
                                          "github.com/owner",
                                          "github.com/a/b@",
                                          "https//github.com/a/b",
                                          "github.com/a/b/pull/3",
                                          "github.com/a/b%0d%0aHost",
                                          "https://git.example/a b/c",
                                          "https://git.example\\@github.com/a/b",
                                          "github.com/a/b/tree/%00"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_auto(RepoUrl) repo = {0};
        g_autoptr(GError) error = NULL;
        if (repo_url_parse_url(refused[i], &repo, &error))
            fail_msg("took %s", refused[i]);
        assert_null(strstr(error->message, "secret"));
    }
}

TEST(a_mistyped_path_is_not_taken_for_a_url) {
    assert_false(repo_url_is_url("bots/mine"));
    assert_false(repo_url_is_url("my.bots/old/bot.py"));
    assert_false(repo_url_is_url("./a.b/c/d"));
}

TEST(any_page_of_a_repository_names_it) {
    static const char *const pages[][3] = {
        {"github.com/a/b/issues/3", "github.com/a/b"},
        {"github.com/a/b/releases", "github.com/a/b"},
        {"github.com/a/b/releases/tag/v1.0", "github.com/a/b", "v1.0"},
        {"codeberg.org/a/b/issues", "codeberg.org/a/b"},
        {"codeberg.org/a/b/releases/tag/v1", "codeberg.org/a/b", "v1"},
        {"gitlab.com/a/b/c/-/issues/3", "gitlab.com/a/b/c"},
        {"gitlab.com/a/b/-/tags/v1", "gitlab.com/a/b", "v1"},
        {"gitlab.com/a/b/security", "gitlab.com/a/b/security"},
        {"github.com/a/issues", "github.com/a/issues"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_auto(RepoUrl) repo = {0};
        assert_true(repo_url_parse_url(pages[i][0], &repo, NULL));
        assert_string_equal(repo.repository, pages[i][1]);
        assert_int_equal(g_strcmp0(repo.revision, pages[i][2]), 0);
    }
}
