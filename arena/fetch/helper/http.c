#include "http.h"

#include "support/files.h"

#include <string.h>
#include <unistd.h>

#define REFERENCES "/info/refs?service=git-upload-pack"
#define PEM_START "-----BEGIN CERTIFICATE-----"

enum { MOST_TRIES = 4, FIRST_PAUSE_MS = 500, MOST_PAUSE_SECONDS = 60, MOST_REDIRECTS = 5 };
enum { CA_FILE_MOST_BYTES = 16 << 20, LONGEST_COMPLAINT = 1 << 16 };

static size_t take_bytes(char *bytes, size_t size, size_t count, void *context) {
    Http *http = context;
    alarm(STALL_SECONDS);
    http->too_large = http->body->len + count > MOST_BYTES;
    if (!http->too_large)
        g_string_append_len(http->body, bytes, (gssize)count);
    return http->too_large ? 0 : count;
}

/* libcurl takes only one list of certificate authorities, so the system's list and the CA file are
 * concatenated. */
static bool trust_also(CURL *curl, const char *ca_file, GError **error) {
    const char *system_file = NULL;
    curl_easy_getinfo(curl, CURLINFO_CAINFO, &system_file);
    g_autoptr(GBytes) system =
        system_file ? file_read(system_file, CA_FILE_MOST_BYTES, NULL) : NULL;
    g_autoptr(GBytes) own = file_read(ca_file, CA_FILE_MOST_BYTES, error);
    if (!own)
        return false;
    const char *text = g_bytes_get_data(own, NULL);
    g_autofree char *coded = g_base64_encode((const guchar *)text, g_bytes_get_size(own));
    bool is_der = g_str_has_prefix(text, "\x30\x82");
    if (!is_der && !strstr(text, PEM_START))
        return fail(error, FAILURE_INPUT, "the CA file holds no certificate");
    g_autofree char *both = g_strdup_printf(
        is_der ? "%s\n" PEM_START "\n%s\n-----END CERTIFICATE-----\n" : "%s\n%s",
        system ? (const char *)g_bytes_get_data(system, NULL) : "", is_der ? coded : text);
    struct curl_blob list = {.data = both, .len = strlen(both), .flags = CURL_BLOB_COPY};
    curl_easy_setopt(curl, CURLOPT_CAINFO_BLOB, &list);
    return true;
}

/* Returns the user name to send with the token. Most hosts accept any name, but Bitbucket needs one
 * name for its API tokens and another for its other tokens. */
static const char *user_for(const Fetch *fetch) {
    if (g_str_has_prefix(fetch->token, "ATAT"))
        return "x-bitbucket-api-token-auth";
    return g_str_has_prefix(fetch->url, "https://bitbucket.org/") ? "x-token-auth"
                                                                  : "x-access-token";
}

static void send_token(const Http *http) {
    curl_easy_setopt(http->curl, CURLOPT_USERNAME, user_for(http->fetch));
    curl_easy_setopt(http->curl, CURLOPT_PASSWORD, http->fetch->token);
}

bool http_open(Http *http, Fetch *fetch, GError **error) {
    *http = (Http){.fetch = fetch,
                   .curl = curl_easy_init(),
                   .url = g_strdup(fetch->url),
                   .body = g_string_new(NULL)};
    if (!http->curl)
        return fail(error, FAILURE_HOST, "cannot start libcurl");
    /* Some hosts serve the git protocol only if the user agent starts with "git/". */
    curl_easy_setopt(http->curl, CURLOPT_USERAGENT, "git/2.0 (botarena " BOTARENA_VERSION ")");
    curl_easy_setopt(http->curl, CURLOPT_ACCEPT_ENCODING, "gzip");
    /* GitHub is known to reject some anonymous HTTP/2 clients in the middle of a fetch. */
    curl_easy_setopt(http->curl, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(http->curl, CURLOPT_NOSIGNAL, 1L); /* this program uses SIGALRM itself */
    curl_easy_setopt(http->curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(http->curl, CURLOPT_WRITEDATA, http);
    if (*fetch->token && !fetch->must_be_public)
        send_token(http);
    return !*fetch->ca_file || trust_also(http->curl, fetch->ca_file, error);
}

static long answer_number(const Http *http, CURLINFO which) {
    long number = 0;
    curl_easy_getinfo(http->curl, which, &number);
    return number;
}

/* True if the response's body mentions throttling. A response that holds git data is not searched,
 * because a branch's name could contain the same words. */
static bool complains_of_throttling(const Http *http, long status) {
    const GString *body = http->body;
    bool has_data =
        memmem(body->str, body->len, "PACK", 4) || memmem(body->str, body->len, " refs/", 6);
    if (body->len > LONGEST_COMPLAINT || (status == 200 && has_data))
        return false;
    g_autofree char *words = g_utf8_make_valid(body->str, (gssize)body->len);
    return strcasestr(words, "temporarily limiting") || strcasestr(words, "rate limit");
}

static curl_off_t asked_wait(const Http *http) {
    curl_off_t seconds = 0;
    curl_easy_getinfo(http->curl, CURLINFO_RETRY_AFTER, &seconds);
    return seconds;
}

/* Returns a description of a temporary failure that is worth a retry, or NULL if there is none. */
static char *passing_trouble(const Http *http, CURLcode code, bool is_post) {
    long status = answer_number(http, CURLINFO_RESPONSE_CODE),
         proxy_status = answer_number(http, CURLINFO_HTTP_CONNECTCODE);
    bool with_token = *http->fetch->token && !http->fetch->must_be_public;
    if (http->too_large || code == CURLE_PEER_FAILED_VERIFICATION ||
        code == CURLE_SSL_CACERT_BADFILE)
        return NULL;
    if (code != CURLE_OK && proxy_status >= 400)
        return g_strdup_printf("the proxy refuses the connection (HTTP %ld; see https_proxy)",
                               proxy_status);
    if (code != CURLE_OK)
        return g_strdup_printf("cannot reach the host (%s)", curl_easy_strerror(code));
    if (status >= 500 || status == 407 || status == 408)
        return g_strdup_printf("the host or a proxy is out of order (HTTP %ld)", status);
    /* Decide whether a 401 or 403 means throttling. On a POST it does, because the host has already
     * listed the branches and so allows access. On a GET, a 403 means throttling if no token was
     * sent or if it has a Retry-After. GitHub sends a 403 without Retry-After when a token may not
     * read the repository. */
    bool refused = (status == 401 && is_post) ||
                   (status == 403 && (!with_token || is_post || asked_wait(http) > 0));
    if (!refused && status != 429 && !complains_of_throttling(http, status))
        return NULL;
    struct curl_header *reason = NULL;
    curl_easy_header(http->curl, "x-github-edge-message", 0, CURLH_HEADER, -1, &reason);
    return g_strdup_printf("the host is limiting downloads (HTTP %ld%s%.200s%s)", status,
                           reason ? ": " : "", reason ? reason->value : "",
                           *http->fetch->token ? "" : "; --token-file may help");
}

static bool check_transfer(const Http *http, CURLcode code, GError **error) {
    if (http->too_large)
        return fail(error, FAILURE_INPUT, "the download is larger than the limit of 50 MiB");
    return code == CURLE_OK ||
           fail(error, FAILURE_HOST,
                "the server's certificate is not trusted (--ca-file adds an authority)");
}

static bool perform(Http *http, const char *ending, bool is_post, GError **error) {
    g_autofree char *url = g_strconcat(http->url, ending, NULL);
    curl_easy_setopt(http->curl, CURLOPT_URL, url);
    for (gint64 tries = 1, paused_ms = 0;; tries++) {
        g_string_truncate(http->body, 0);
        alarm(STALL_SECONDS);
        CURLcode code = curl_easy_perform(http->curl);
        alarm(0);
        g_autofree char *trouble = passing_trouble(http, code, is_post);
        if (!trouble)
            return check_transfer(http, code, error);
        curl_off_t asked = asked_wait(http);
        /* Retry with the token. The host listed the branches without a token, so the repository is
         * public, and the token cannot expose anything private. */
        if (is_post && tries == 1 && *http->fetch->token && http->fetch->must_be_public) {
            send_token(http);
            continue;
        }
        gint64 pause_ms = (gint64)((FIRST_PAUSE_MS << (tries - 1)) * g_random_double_range(1, 1.5));
        pause_ms = MAX(pause_ms, CLAMP(asked, 0, G_MAXINT) * 1000);
        paused_ms += pause_ms;
        if (tries == MOST_TRIES || paused_ms > MOST_PAUSE_SECONDS * 1000) {
            http->fetch->host = code == CURLE_OK ? HOST_BUSY : HOST_UNREACHED;
            return fail(error, FAILURE_HOST,
                        asked > 0 ? "%s: try again later, in %ld s" : "%s: try again later",
                        trouble, (long)asked);
        }
        g_usleep((gulong)pause_ms * 1000);
    }
}

static bool check_status(const Http *http, GError **error) {
    long status = answer_number(http, CURLINFO_RESPONSE_CODE);
    bool with_token = *http->fetch->token && !http->fetch->must_be_public;
    if (status == 401 && with_token)
        return fail(error, FAILURE_HOST, "the host refuses the token: it may have expired");
    /* GitHub asks for credentials for a missing repository, just as it does for a private one. */
    if (status == 401 || status == 403 || status == 404 || status == 410)
        return fail(error, FAILURE_INPUT,
                    "the repository is " SAYS_PRIVATE ": check the URL, and that %s",
                    with_token ? "the token may read it" : "it is public");
    if (status == 451)
        return fail(error, FAILURE_INPUT, SAYS_TAKEN_DOWN " (HTTP 451)");
    return status == 200 ||
           fail(error, FAILURE_INPUT,
                "the server's answer is not that of a git repository (HTTP %ld)", status);
}

/* Follows a redirect, as a renamed repository needs, but only within the same host, so that the
 * token is never sent elsewhere. */
static bool follow(Http *http, const char *target, GError **error) {
    size_t origin = strlen("https://") + strcspn(http->url + strlen("https://"), "/") + 1;
    if (g_ascii_strncasecmp(target, http->url, origin) != 0 ||
        !g_str_has_suffix(target, REFERENCES) || strlen(target) < origin + strlen(REFERENCES))
        return fail(error, FAILURE_INPUT, "the server redirects elsewhere, which is not followed");
    http->url = g_strndup(target, strlen(target) - strlen(REFERENCES));
    return true;
}

bool http_get_references(Http *http, GError **error) {
    for (int redirects = 0; perform(http, REFERENCES, false, error); redirects++) {
        const char *target = NULL;
        curl_easy_getinfo(http->curl, CURLINFO_REDIRECT_URL, &target);
        if (!target || redirects == MOST_REDIRECTS)
            return check_status(http, error);
        if (!follow(http, target, error))
            return false;
    }
    return false;
}

bool http_post_wants(Http *http, const GString *wants, GError **error) {
    struct curl_slist *headers =
        curl_slist_append(NULL, "Content-Type: application/x-git-upload-pack-request");
    headers = curl_slist_append(headers, "Accept: application/x-git-upload-pack-result");
    curl_easy_setopt(http->curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(http->curl, CURLOPT_POSTFIELDS, wants->str);
    /* Some hosts use status 400 for a refusal whose body is a git protocol error message. */
    return perform(http, "/git-upload-pack", true, error) &&
           (answer_number(http, CURLINFO_RESPONSE_CODE) == 400 || check_status(http, error));
}

bool http_answers_anybody(Http *http) {
    g_autofree char *url = g_strconcat(http->url, REFERENCES, NULL);
    curl_easy_setopt(http->curl, CURLOPT_URL, url);
    curl_easy_setopt(http->curl, CURLOPT_USERPWD, NULL);
    curl_easy_setopt(http->curl, CURLOPT_HTTPHEADER, NULL);
    curl_easy_setopt(http->curl, CURLOPT_HTTPGET, 1L);
    curl_easy_setopt(http->curl, CURLOPT_TIMEOUT, STALL_SECONDS / 3L);
    g_string_truncate(http->body, 0);
    alarm(STALL_SECONDS);
    /* Check the body as well, because a sign-in page may also have status 200. */
    return curl_easy_perform(http->curl) == CURLE_OK &&
           answer_number(http, CURLINFO_RESPONSE_CODE) == 200 &&
           g_str_has_prefix(http->body->str, "001e# service=git-upload-pack");
}
