#include "fetch/token.h"

#include "fetch/repo_url.h"
#include "support/files.h"
#include "support/text.h"

enum { FILE_MOST_BYTES = 64 << 10 };

/* The host must have a dot or a port, or be localhost. This rejects a line whose host and token are
 * swapped. */
#define HOST "((?:[a-z0-9-]+(?:\\.[a-z0-9-]+)+|localhost|[a-z0-9-]+(?=:\\d))(?::\\d+)?)"
#define SECRET "[\"']?([!#-&(-~]+)[\"']?"
#define LINE "^\\s*(?:https://)?" HOST "/?(?:\\s*=\\s*|:?\\s+)" SECRET "\\s*$"

static char *without_comments(GBytes *bytes) {
    gsize size = g_bytes_get_size(bytes);
    const char *text = text_skip_bom(g_bytes_get_data(bytes, NULL), &size);
    g_autoptr(GRegex) comment = g_regex_new("(^|\\s)#.*", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(comment, text, -1, 0, " ", 0, NULL);
}

Token *token_read(const char *path, GError **error) {
    g_autoptr(GError) unread = NULL;
    g_autoptr(GBytes) bytes = file_read(path, FILE_MOST_BYTES, &unread);
    if (!bytes) { /* do not print the path: the user may have given the token itself */
        failure_set(error, FAILURE_USAGE, "cannot read the file given as --token-file%s",
                    g_strrstr(unread->message, ": ") ? g_strrstr(unread->message, ": ") : "");
        return NULL;
    }
    g_autofree char *text = without_comments(bytes);
    g_autoptr(GRegex) line = g_regex_new(LINE, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    bool fits = g_regex_match(line, text, 0, &found);
    g_autofree char *host = fits ? g_match_info_fetch(found, 1) : NULL;
    g_autofree char *url = g_strconcat("https://", host, "/owner/repository", NULL);
    g_auto(RepoUrl) repo = {0};
    if (fits && repo_url_parse_url(url, &repo, NULL))
        return g_memdup2(
            &(Token){.host = g_steal_pointer(&repo.host), .secret = g_match_info_fetch(found, 2)},
            sizeof(Token));
    return fail_null(
        error, FAILURE_USAGE,
        "%s must be UTF-8 text with one line that names a host and then its token, such as "
        "`github.com ghp_...`",
        path);
}

void token_free(Token *token) {
    g_free(token->host);
    g_free(token->secret);
    g_free(token);
}

const char *token_for(const Token *token, const char *host) {
    return token && g_strcmp0(token->host, host) == 0 ? token->secret : NULL;
}
