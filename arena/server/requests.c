#include "requests.h"

#include "bots/examples.h"
#include "coach/scale.h"
#include "dispatcher.h"
#include "ladder/submit.h"
#include "ledger/jobs.h"
#include "quotas.h"
#include "support/text.h"

Refusal refusal_of_large_try(void) {
    Refusal refusal = {.kind = REFUSAL_TOO_LARGE};
    snprintf(refusal.message, sizeof refusal.message, "The code is over the limit of %d KiB.",
             TRY_MOST_BYTES >> 10);
    return refusal;
}

Job *request_enqueue(Visitor *visitor, const Job *wanted, const Paste *paste,
                     const SubmittedBot *known) {
    Ledger *ledger = visitor->visit.ledger, *store = ledger_of_kind(ledger, wanted->kind);
    g_autoptr(GError) error = NULL;
    ledger_begin(store);
    g_autoptr(Job) job = ledger_open_job_of(store, wanted->subject);
    if (job)
        ledger_ask_again(store, job->id);
    else if (quota_take(visitor, wanted, known))
        job = ledger_add_job(ledger, wanted, paste);
    if (!ledger_commit(store, &error)) {
        visitor->refusal = refusal_for_host(error);
        return NULL;
    }
    dispatcher_wake(visitor->server->dispatcher);
    return g_steal_pointer(&job);
}

static bool check_repository(Visitor *visitor, const char *url, const char *branch, RepoUrl *repo) {
    const Server *server = visitor->server;
    g_autoptr(GError) error = NULL;
    if (!server->settings->takes_repositories)
        return turn_away(visitor, REFUSAL_FORBIDDEN, 0,
                         server->settings->takes_pastes
                             ? "This arena takes only pasted bots."
                             : "This arena takes no submissions from the web.");
    if (!quota_check_entry_code(visitor))
        return false;
    if (!repo_url_parse_url(url, repo, &error) || !submit_check_repo_url(repo, &error))
        return turn_away(visitor, REFUSAL_MALFORMED, 0, "%s", error->message);
    if (!g_strv_contains(server->settings->allowed_hosts, repo->host))
        return turn_away(visitor, REFUSAL_MALFORMED, 0,
                         "This arena takes repositories only from %s.", server->hosts);
    return !ledger_is_barred(visitor->visit.ledger, repo->owner, repo->repository,
                             branch ? branch : repo->tail) ||
           turn_away(visitor, REFUSAL_FORBIDDEN, 0,
                     "The operator has retired this bot or its owner.");
}

Job *request_submission(Visitor *visitor, const char *url, const char *branch) {
    g_auto(RepoUrl) repo = {0};
    if (!check_repository(visitor, url, branch, &repo))
        return NULL;
    g_autofree char *tail = repo.tail ? g_utf8_make_valid(repo.tail, -1) : NULL;
    SubmitRequest request = {.url = repo.url,
                             .repository = repo.repository,
                             .owner = repo.owner,
                             .tail = tail,
                             .branch = branch && *branch ? (char *)branch : NULL,
                             .tail_names_file = repo.tail_names_file};
    g_autofree char *subject =
        g_strjoin(" ", repo.repository, request.branch ? request.branch : tail, NULL);
    Job wanted = {.kind = JOB_SUBMIT,
                  .sender = quota_sender(visitor),
                  .subject = subject,
                  .submission = request};
    return request_enqueue(visitor, &wanted, NULL, NULL);
}

Job *request_challenge(Visitor *visitor, ChallengeRequest challenge) {
    g_autofree char *subject = g_strdup_printf("%s %s %" G_GINT64_FORMAT, challenge.bot_ids[0],
                                               challenge.bot_ids[1], challenge.seed);
    Job wanted = {.kind = JOB_CHALLENGE, .subject = subject, .challenge = challenge};
    for (int side = 0; side < SIDES; side++) {
        g_autoptr(SubmittedBot) bot = visit_ranked_bot(&visitor->visit, challenge.bot_ids[side]);
        if (!bot) {
            turn_away(visitor, REFUSAL_UNKNOWN, 0,
                      "No bot on the ladder has the id given as bot_%s_id.", WINNER_NAMES[side]);
            return NULL;
        }
        wanted.cost_us = MAX(wanted.cost_us, bot->cost_us);
    }
    return request_enqueue(visitor, &wanted, NULL, NULL);
}

GStrv request_opponents(Visitor *visitor) {
    enum { MOST_LISTED = 100 };
    const json_t *list = json_object_get(visitor->visit.fields, "against");
    if (list && !json_is_null(list) && !json_is_string(list) &&
        (!json_is_array(list) || json_array_size(list) > MOST_LISTED)) {
        turn_away(visitor, REFUSAL_MALFORMED, 0,
                  "Give against as a short list of bots' ids or names.");
        return NULL;
    }
    GStrv words = json_is_string(list) ? g_strsplit(json_string_value(list), ",", MOST_LISTED)
                                       : g_new0(char *, json_array_size(list) + 1);
    for (size_t i = 0; words[i] || i < json_array_size(list); i++) {
        const char *listed = json_string_value(json_array_get(list, i));
        words[i] = words[i] ? g_strstrip(words[i]) : g_strdup(listed ? listed : "");
    }
    return words;
}

/* Resolves `word` to a ladder bot's id, or to EXAMPLE_SCHEME followed by an example's name. Returns
 * NULL if the word identifies neither. */
static char *opponent_named(const Visit *visit, const char *word) {
    g_autoptr(SubmittedBot) bot = visit_ranked_bot(visit, word);
    const char *name = word + (g_str_has_prefix(word, EXAMPLE_SCHEME) ? strlen(EXAMPLE_SCHEME) : 0);
    if (bot)
        return g_strdup(word);
    if (bot_is_example(name))
        return g_strconcat(EXAMPLE_SCHEME, name, NULL);
    g_autoptr(GPtrArray) named = ledger_bots_named(visit->ledger, word);
    for (guint i = named->len; i-- > 0;)
        if (!submitted_bot_is_ranked(named->pdata[i]))
            g_ptr_array_remove_index(named, i);
    if (named->len == 0 && built_in_rules(name))
        return g_strconcat(EXAMPLE_SCHEME, name, NULL);
    return named->len == 1 ? g_strdup(((SubmittedBot *)named->pdata[0])->who.id) : NULL;
}

/* If `word` is "rivals", adds the built-in rival bots for the current rules to `ids`. Returns false
 * for any other word, or if the rules have no rivals. */
static bool add_rivals(const Visit *visit, const char *word, GPtrArray *ids) {
    g_autoptr(GPtrArray) rivals =
        g_str_equal(word, "rivals") ? rival_names(&visit->board->rules) : texts_new();
    for (guint i = 0; i < rivals->len; i++)
        if (!g_ptr_array_find_with_equal_func(ids, rivals->pdata[i], g_str_equal, NULL))
            texts_add(ids, "%s", (char *)rivals->pdata[i]);
    return rivals->len > 0;
}

static bool add_opponents(Visitor *visitor, GStrv words, GPtrArray *ids) {
    if (*words && !words[1] && g_str_equal(*words, SCALE_WORD) &&
        rules_name(&visitor->visit.board->rules))
        return true; /* the default opponents */
    for (; *words; words++) {
        if (g_str_equal(*words, SCALE_WORD))
            return turn_away(
                visitor, REFUSAL_MALFORMED, 0,
                "`scale` must be the only opponent, and needs the standard, brawl or hill rules.");
        g_autofree char *id = opponent_named(&visitor->visit, *words);
        if (!id && !add_rivals(&visitor->visit, *words, ids))
            return turn_away(visitor, REFUSAL_UNKNOWN, 0,
                             "No bot on the ladder has the id '%.64s', and that is not the name of "
                             "an example, or of exactly one ladder bot. The tool get_leaderboard, "
                             "or /api/leaderboard, lists the ids.",
                             *words);
        if (id && !g_ptr_array_find_with_equal_func(ids, id, g_str_equal, NULL))
            g_ptr_array_add(ids, g_steal_pointer(&id));
        if (ids->len > TRY_MOST_OPPONENTS)
            return turn_away(visitor, REFUSAL_MALFORMED, 0, "A try takes at most %d opponents.",
                             TRY_MOST_OPPONENTS);
    }
    return true;
}

static char *name_or(const char *given, const char *otherwise) {
    g_autofree char *name = text_line(given ? given : "", NAME_MOST_CHARACTERS);
    return g_strdup(text_width(name) > 0 ? name : otherwise);
}

static bool check_takes_tries(Visitor *visitor) {
    TryMode mode = visitor->server->settings->try_mode;
    return mode == TRIES_ON_SERVER ||
           turn_away(visitor, REFUSAL_FORBIDDEN, 0, "This arena takes no tries%s.",
                     mode == TRIES_IN_BROWSER
                         ? " on its server: its page /try plays them in the browser"
                         : "");
}

bool request_check_answer(Visitor *visitor, const char *answer) {
    if (!answer || !answer[strspn(answer, " \t\r\n")])
        return turn_away(visitor, REFUSAL_MALFORMED, 0,
                         "Give code: a model's whole answer, or bot.py, as UTF-8 text.");
    if (strlen(answer) > TRY_MOST_BYTES)
        visitor->refusal = refusal_of_large_try();
    return strlen(answer) <= TRY_MOST_BYTES;
}

Job *request_try(Visitor *visitor, const PasteRequest *request, GStrv against) {
    g_autoptr(GPtrArray) ids = texts_new();
    if (!check_takes_tries(visitor) || !request_check_answer(visitor, request->answer) ||
        !add_opponents(visitor, against, ids))
        return NULL;
    g_ptr_array_add(ids, NULL);
    g_autofree char *opponents = g_strjoinv(" ", (char **)ids->pdata);
    g_autofree char *name = name_or(request->name, "pasted bot"), *llm = name_or(request->llm, "");
    Job wanted = {.kind = JOB_TRY,
                  .sender = (char *)visitor->address,
                  .try = {.against = opponents, .verbatim = request->verbatim}};
    Paste paste = {.code = (char *)request->answer, .name = name, .llm = llm};
    return request_enqueue(visitor, &wanted, &paste, NULL);
}
