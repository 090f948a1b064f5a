#include "service.h"

#include "completion.h"
#include "support/print.h"
#include "support/text.h"

#include <curl/curl.h>

enum {
    MOST_BODY_BYTES = 256 << 20, /* a streamed reply takes about 250 bytes for each token */
    MOST_ATTEMPTS = 12,          /* the pauses between them add up to about seven minutes */
    /* Give up after this many incomplete replies, because each one may have cost money. */
    MOST_BROKEN_REPLIES = 3,
    LONGEST_PAUSE = 60,
    CONNECT_SECONDS = 30,
    MESSAGE_CHARACTERS = 500,
    /* A shorter API key is not hidden in output. It is a placeholder such as "none", which may also
     * occur in a bot's code. */
    SHORTEST_SECRET = 8,
};

typedef enum { ANSWERED, REFUSED, BUSY, BROKE_OFF } Outcome;

typedef struct {
    const Service *service;
    CURL *curl;
    struct curl_slist *headers;
    GString *body;
    bool was_reached;
    char *trouble; /* why the last attempt gave no reply */
    json_t *reply;
} Call;

static void call_clear(Call *call) {
    curl_easy_cleanup(call->curl);
    curl_slist_free_all(call->headers);
    g_string_free(call->body, TRUE);
    g_free(call->trouble);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

static size_t take_bytes(char *bytes, size_t size, size_t count, void *body) {
    g_string_append_len(body, bytes, (gssize)(size * count));
    return ((GString *)body)->len > MOST_BODY_BYTES ? 0 : size * count;
}

static char *endpoint_of(const char *base) {
    static const char ENDING[] = "/chat/completions";
    g_autofree char *path = g_strndup(base, strcspn(base, "?"));
    const char *query = base + strlen(path);
    while (g_str_has_suffix(path, "/"))
        path[strlen(path) - 1] = '\0';
    return g_strconcat(path, g_str_has_suffix(path, ENDING) ? "" : ENDING, query, NULL);
}

/* Prepares the request. Redirects are not followed, so the API key goes only to this URL. */
static Call call_begin(const Service *service) {
    Call call = {.service = service, .curl = curl_easy_init(), .body = g_string_new(NULL)};
    g_autofree char *url = endpoint_of(service->url), *request = json_dumps(service->request, 0);
    g_autofree char *bearer = g_strconcat("Authorization: Bearer ", service->key, NULL);
    call.headers =
        curl_slist_append(curl_slist_append(NULL, "Content-Type: application/json"), "Expect:");
    if (*service->key)
        call.headers = curl_slist_append(call.headers, bearer);
    curl_easy_setopt(call.curl, CURLOPT_URL, url);
    curl_easy_setopt(call.curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(call.curl, CURLOPT_USERAGENT, "botarena/" BOTARENA_VERSION);
    curl_easy_setopt(call.curl, CURLOPT_HTTPHEADER, call.headers);
    curl_easy_setopt(call.curl, CURLOPT_COPYPOSTFIELDS, request);
    curl_easy_setopt(call.curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(call.curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(call.curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(call.curl, CURLOPT_WRITEDATA, call.body);
    /* Use no proxy for plain HTTP, because the proxy could read the API key. */
    if (g_ascii_strncasecmp(url, "https:", strlen("https:")) != 0)
        curl_easy_setopt(call.curl, CURLOPT_PROXY, "");
    if (g_getenv("SSL_CERT_FILE"))
        curl_easy_setopt(call.curl, CURLOPT_CAINFO, g_getenv("SSL_CERT_FILE"));
    return call;
}

static void hide_key(const Call *call, GString *text) {
    if (strlen(call->service->key) >= SHORTEST_SECRET)
        g_string_replace(text, call->service->key, "[the key]", 0);
}

static Outcome note_trouble(Call *call, Outcome outcome, const char *what, const char *said) {
    g_autoptr(GString) words = g_string_new(said);
    hide_key(call, words);
    g_autofree char *line = text_line(words->str, MESSAGE_CHARACTERS);
    g_free(call->trouble);
    call->trouble = g_strconcat(what, *line ? ": " : "", line, NULL);
    return outcome;
}

static Outcome outcome_of_status(gint64 status, const Completion *completion) {
    bool passes =
        status == 408 || status == 409 || status == 429 || (status >= 500 && status != 501);
    return passes && !completion->is_out_of_credit ? BUSY : REFUSED;
}

static Outcome judge_completion(Call *call, Completion *completion) {
    const char *finish = completion->finish_reason ? completion->finish_reason : "";
    if (completion->error || g_str_equal(finish, "error") || g_str_equal(finish, "abort")) {
        gint64 status = completion->error_status >= 400 ? completion->error_status : 500;
        Outcome outcome = outcome_of_status(status, completion);
        return note_trouble(call, outcome == BUSY && status != 429 ? BROKE_OFF : outcome,
                            "the service reported an error", completion->error);
    }
    if (!completion->has_choice && !call->was_reached &&
        strspn(call->body->str, " \r\n") < call->body->len &&
        !text_matches("^\\s*(data:|:)|\"choices\"", call->body->str))
        return note_trouble(call, REFUSED, "the reply is no chat completion, so check --api",
                            call->body->str);
    if (!completion->has_choice || !completion->is_whole)
        return note_trouble(call, BROKE_OFF, "the reply broke off", "");
    if (g_str_equal(finish, "content_filter"))
        return note_trouble(call, BROKE_OFF, "the service's content filter withheld the answer",
                            "");
    if (completion->text->len + completion->reasoning->len == 0 && !g_str_equal(finish, "length") &&
        !g_str_equal(finish, "tool_calls"))
        return note_trouble(call, BROKE_OFF, "the reply was empty", "");
    hide_key(call, completion->text);
    hide_key(call, completion->reasoning);
    call->reply = completion_json(completion);
    return ANSWERED;
}

static Outcome attempt(Call *call, double seconds) {
    g_string_truncate(call->body, 0);
    curl_easy_setopt(call->curl, CURLOPT_TIMEOUT_MS, (long)(1000 * CLAMP(seconds, 0.001, 1e6)));
    CURLcode code = curl_easy_perform(call->curl);
    long status = 0, sent = 0;
    curl_easy_getinfo(call->curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(call->curl, CURLINFO_REQUEST_SIZE, &sent);
    g_auto(Completion) completion = completion_read(call->body->str);
    if (code != CURLE_OK && sent == 0)
        return note_trouble(call, call->was_reached ? BUSY : REFUSED, "cannot reach the service",
                            curl_easy_strerror(code));
    if (code == CURLE_OPERATION_TIMEDOUT)
        return note_trouble(call, REFUSED, "the answer did not come in time: raise --timeout", "");
    if (code != CURLE_OK && !completion.is_whole)
        return note_trouble(call, BROKE_OFF, "the reply broke off", curl_easy_strerror(code));
    if (status / 100 == 2)
        return judge_completion(call, &completion);
    g_autofree char *what = g_strdup_printf(
        "the service answered %ld%s", status,
        status / 100 == 3 ? ", a redirect, which is not followed: give --api the final address"
                          : "");
    return note_trouble(call, outcome_of_status(status, &completion), what,
                        completion.error ? completion.error : call->body->str);
}

/* Returns the seconds to wait before the next attempt. A random extra delay keeps parallel requests
 * from all retrying at the same moment. */
static double pause_after(const Call *call, int attempts) {
    curl_off_t asked = 0;
    curl_easy_getinfo(call->curl, CURLINFO_RETRY_AFTER, &asked);
    double backoff = MIN(1 << (attempts - 1), LONGEST_PAUSE);
    return MAX((double)asked, backoff) + g_random_double() * backoff / 4;
}

json_t *service_ask(const Service *service, GError **error) {
    g_auto(Call) call = call_begin(service);
    g_autoptr(GTimer) timer = g_timer_new();
    for (int attempts = 1, broken = 0;; attempts++) {
        Outcome outcome = attempt(&call, service->seconds - g_timer_elapsed(timer, NULL));
        if (outcome == ANSWERED)
            return call.reply;
        call.was_reached = true;
        broken += outcome == BROKE_OFF;
        double pause = pause_after(&call, attempts);
        if (outcome == REFUSED || attempts == MOST_ATTEMPTS || broken == MOST_BROKEN_REPLIES ||
            g_timer_elapsed(timer, NULL) + pause > service->seconds)
            return fail_null(error, FAILURE_HOST, "%s", call.trouble);
        notice("%s. Asking again in %.0f s", call.trouble, pause);
        g_usleep((gulong)(pause * G_USEC_PER_SEC));
    }
}
