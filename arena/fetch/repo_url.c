#include "fetch/repo_url.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_URL = 2000 };

#define EXAMPLE "such as https://github.com/owner/repository"

void repo_url_clear(RepoUrl *repo) {
    g_free(repo->url);
    g_free(repo->repository);
    g_free(repo->host);
    g_free(repo->owner);
    g_free(repo->tail);
    g_free(repo->revision);
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text,
                                G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOLLAR_ENDONLY, 0);
}

bool looks_like_commit(const char *text) {
    return matches("^[0-9a-f]{7,40}$", text);
}

static bool has_mistyped_scheme(const char *text) {
    return matches("^\\s*https?(//|:/(?!/)|;//|:\\\\)", text);
}

bool repo_url_is_url(const char *text) {
    return has_mistyped_scheme(text) ||
           matches("^\\s*([a-z+]+://|git@[^/]+:|(www\\.)?github\\.com/)", text) ||
           (matches("^([a-z0-9-]+(\\.[a-z0-9-]+)*(\\.[a-z]{2,}|:[0-9]+))/[^/]+/[^/]", text) &&
            (!g_str_has_suffix(text, ".py") || matches("/(blob|raw|src)/|^raw\\.", text)));
}

/* Rewrites each accepted form as an https URL for GLib to parse. An SSH URL is taken to name the
 * same repository as its https form. */
static char *as_https(const char *pasted) {
    g_autofree char *text = g_strstrip(g_strdup(pasted));
    text[strcspn(text, "?#")] = '\0';
    if (matches("^(https://)?raw\\.githubusercontent\\.com/[^/]+/[^/]+/.", text)) {
        g_auto(GStrv) parts = g_strsplit(strcasestr(text, ".com/"), "/", 4);
        return g_strdup_printf("https://github.com/%s/%s/blob/%s", parts[1], parts[2], parts[3]);
    }
    if (matches("^git@[^/:]+:", text)) {
        *strchr(text, ':') = '/';
        return g_strconcat("https://", text + strlen("git@"), NULL);
    }
    if (matches("^(ssh://git@|git://|http://)(www\\.)?github\\.com/", text))
        return g_strconcat("https://", strcasestr(text, "github.com/"), NULL);
    return strstr(text, "://") ? g_steal_pointer(&text) : g_strconcat("https://", text, NULL);
}

static bool read_host(GUri *uri, RepoUrl *repo, GError **error) {
    if (!g_str_equal(g_uri_get_scheme(uri), "https"))
        return fail(error, FAILURE_INPUT, "only https repositories can be fetched, " EXAMPLE);
    if (g_uri_get_userinfo(uri))
        return fail(error, FAILURE_INPUT,
                    "the URL holds a user name or password: give the URL of a public repository, "
                    "without them");
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri) ? g_uri_get_host(uri) : "", -1);
    if (!matches("^[a-z0-9][a-z0-9.-]*$", host))
        return fail(error, FAILURE_INPUT, "the URL has no valid host name: give one " EXAMPLE);
    const char *name = g_str_equal(host, "www.github.com") ? "github.com" : host;
    int port = g_uri_get_port(uri);
    repo->host = port < 0 || port == 443 ? g_strdup(name) : g_strdup_printf("%s:%d", name, port);
    return true;
}

static GPtrArray *split_path(const char *path) {
    GPtrArray *segments = g_ptr_array_new_null_terminated(8, g_free, TRUE);
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++)
        if (**part && !g_str_equal(*part, "-")) /* GitLab writes /-/tree/ */
            g_ptr_array_add(segments, g_strdup(*part));
    return segments;
}

/* A view is a web page of GitHub, GitLab, Gitea or Bitbucket that shows a branch, file or commit.
 * Each pattern matches the path after the repository's name, and captures the part that names the
 * branch, file or commit. */
typedef enum { VIEW_TREE, VIEW_FILE, VIEW_EITHER, VIEW_COMMIT } ViewKind;

static const struct {
    const char *pattern;
    ViewKind kind;
    /* If set, the pattern applies only to this host. On other hosts, the same words could be the
     * name of a group of repositories. */
    const char *host;
} VIEWS[] = {
    {"^(?:pull/\\d+/)?commits?/([0-9a-f]{7,40})(?:\\.patch|\\.diff)?$", VIEW_COMMIT},
    {"^releases/tag/(.+)", VIEW_COMMIT},
    {"^(?:tags|releases)/(.+)", VIEW_COMMIT, "gitlab.com"},
    {"^(?:src|raw|commits)/(?:branch|commit|tag)/(.+)", VIEW_EITHER},
    {"^(?:tree|commits)/(?:refs/heads/)?(.+)", VIEW_TREE},
    {"^(?:blob|raw)/(?:refs/heads/)?(.+)", VIEW_FILE},
    {"^src/(.+)", VIEW_EITHER, "bitbucket.org"},
};

/* Returns false if the text matches none of the VIEWS. */
static bool read_view(const char *text, RepoUrl *repo) {
    for (size_t i = 0; i < G_N_ELEMENTS(VIEWS); i++) {
        g_autoptr(GRegex) regex =
            g_regex_new(VIEWS[i].pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
        g_autoptr(GMatchInfo) found = NULL;
        if ((VIEWS[i].host && !g_str_equal(VIEWS[i].host, repo->host)) ||
            !g_regex_match(regex, text, 0, &found))
            continue;
        g_autofree char *part = g_match_info_fetch(found, 1);
        ViewKind kind = VIEWS[i].kind;
        *(kind == VIEW_COMMIT ? &repo->revision : &repo->tail) = g_uri_unescape_string(part, NULL);
        repo->tail_names_file =
            kind == VIEW_FILE || (kind == VIEW_EITHER && matches("\\.(py|ya?ml|md)$", part));
        return true;
    }
    return false;
}

/* True if `text` is a repository's page that shows no branch or commit, such as "issues". On GitLab
 * such a word could also be a project's name, so there it must follow "/-/". */
static bool is_side_page(const char *text, guint index, const char *path, const RepoUrl *repo) {
    g_autofree char *dashed = g_strconcat("/-/", text, NULL);
    return matches("^(issues|pulls|merge_requests|wiki|wikis|actions|projects|security|pulse|"
                   "settings|branches|tags|releases|commits|discussions|activity|graphs)(/|$)",
                   text) &&
           (strstr(path, dashed) || (index == 2 && !strstr(repo->host, "gitlab")));
}

/* Cuts `segments` down to the repository's own path, by removing a trailing part such as /tree/main
 * or @COMMIT. Records that part's branch or revision in `repo`. */
static bool read_tail(GPtrArray *segments, const char *path, RepoUrl *repo, GError **error) {
    for (guint i = 0; i < segments->len; i++) {
        g_autofree char *rest = g_strjoinv("/", (char **)segments->pdata + i);
        char *mark = strchr(segments->pdata[i], '@');
        if (mark) {
            *mark = '\0';
            repo->revision = g_uri_unescape_string(strchr(rest, '@') + 1, NULL);
        } else if (i < 2) {
            continue;
        } else if (!read_view(rest, repo)) {
            if (matches("^(pulls?|merge_requests|pull-requests)/[0-9]", rest))
                return fail(error, FAILURE_INPUT,
                            "the URL is that of a pull request: give the URL of its branch, or of "
                            "a commit");
            if (!is_side_page(rest, i, path, repo))
                continue;
            g_ptr_array_set_size(segments, (int)i);
            return true;
        }
        g_ptr_array_set_size(segments, (int)i + (mark != NULL));
        return repo->tail || (repo->revision && *repo->revision) ||
               fail(error, FAILURE_INPUT,
                    "the URL's branch or commit is empty, or not validly escaped");
    }
    return true;
}

/* Reads a commit written as URL#COMMIT, as npm and pip write it. Any other fragment is an anchor on
 * the page, and is ignored. */
static void read_fragment(const char *text, RepoUrl *repo) {
    g_autofree char *fragment = g_strstrip(g_strdup(strchrnul(text, '#')));
    if (!repo->revision && matches("^#([0-9a-f]{7,40}|(?=.*\\d)[0-9a-f]{4,6})$", fragment))
        repo->revision = g_strdup(fragment + 1);
}

static bool read_path(GUri *uri, RepoUrl *repo, GError **error) {
    g_autoptr(GPtrArray) segments = split_path(g_uri_get_path(uri));
    bool github = g_str_equal(repo->host, "github.com");
    if (!read_tail(segments, g_uri_get_path(uri), repo, error))
        return false;
    if (segments->len == 0 || (github && segments->len != 2))
        return fail(error, FAILURE_INPUT,
                    "the URL is not that of a repository or a branch, " EXAMPLE);
    for (guint i = 0; i < segments->len; i++)
        if (!matches("^(?!\\.+$)[a-z0-9._~-]+$", segments->pdata[i]))
            return fail(error, FAILURE_INPUT,
                        "the URL's path has a character that no repository's name has");
    g_autofree char *path = g_strjoinv("/", (char **)segments->pdata);
    g_autofree char *folded = g_ascii_strdown(path, -1);
    int length = (int)(strlen(path) - (g_str_has_suffix(folded, ".git") ? strlen(".git") : 0));
    /* The .git ending is dropped only for GitHub. Other hosts may need the ending and the letter
     * case exactly as they were typed. */
    repo->url =
        g_strdup_printf("https://%s/%.*s", repo->host, github ? length : (int)strlen(path), path);
    repo->repository = g_strdup_printf("%s/%.*s", repo->host, length, folded);
    repo->owner = g_strndup(folded, strcspn(folded, "/"));
    return true;
}

bool repo_url_parse_url(const char *text, RepoUrl *repo, GError **error) {
    if (strlen(text) > LONGEST_URL)
        return fail(error, FAILURE_INPUT, "the URL is longer than the limit of %d characters",
                    LONGEST_URL);
    if (has_mistyped_scheme(text))
        return fail(error, FAILURE_INPUT,
                    "the URL's start is mistyped: it must be https://, " EXAMPLE);
    g_autofree char *https = as_https(text);
    g_autoptr(GUri) uri = g_uri_parse(https, G_URI_FLAGS_ENCODED, NULL);
    if (!uri)
        return fail(error, FAILURE_INPUT, "that is not a valid URL: give one " EXAMPLE);
    if (!read_host(uri, repo, error) || !read_path(uri, repo, error))
        return false;
    read_fragment(text, repo);
    return true;
}

bool repo_url_parse(const char *text, RepoUrl *repo, GError **error) {
    const char *path = g_str_has_prefix(text, "file:///") ? text + strlen("file://") : text;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && repo_url_is_url(path))
        return repo_url_parse_url(text, repo, error);
    g_autofree char *absolute = realpath(path, NULL);
    if (!absolute)
        return fail(error, FAILURE_INPUT,
                    "there is no repository at '%s': give the path of a local repository, or a "
                    "URL " EXAMPLE,
                    text);
    repo->url =
        g_str_has_suffix(absolute, "/.git") ? g_path_get_dirname(absolute) : g_strdup(absolute);
    repo->repository = g_strdup(repo->url);
    repo->owner = g_strdup("local");
    return true;
}
