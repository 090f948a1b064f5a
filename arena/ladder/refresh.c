#include "refresh.h"

#include "bots/examples.h"
#include "fetch/pool.h"
#include "ladder/submit.h"
#include "ledger/bots.h"
#include "ledger/sources.h"
#include "model/paste.h"
#include "support/stop.h"
#include "support/text.h"

#include <string.h>

enum { PROBLEM_MOST_CHARACTERS = 400 };

/* A broken commit is tried again after this long, because a trial can fail by bad luck or under
 * rules that have since changed. */
enum { BROKEN_FOR_SECONDS = 7 * 24 * 3600 };

enum { GONE_FOR_DAYS = 30 };

typedef struct {
    PooledFetch pooled; /* first, so that the pool's pointer is a pointer to this struct */
    const SubmittedBot *bot;
    RepoUrl repo; /* borrows its strings from `bot` */
} BotFetch;

typedef struct {
    Ledger *ledger;
    Lanes *lanes;
    const Access *access;
    GPtrArray *problems;
    FetchPool *pool;
    int left_for_busy_hosts;
    int worked, failed, failed_for_host;
} Refresh;

/* Returns the host of the bot's repository, or NULL for a local repository. */
static const char *host_of(const SubmittedBot *bot) {
    const char *repository = bot->repository;
    g_autofree char *host = g_strndup(repository, strcspn(repository, "/"));
    return *host ? g_intern_string(host) : NULL;
}

/* Returns true if the message says that the repository or branch is gone. Such a message comes only
 * from the repository's host, and the author cannot fix the problem by pushing a commit. */
static bool says_gone(const char *problem) {
    return problem && g_regex_match_simple("^\\S+: (the repository is " SAYS_PRIVATE
                                           "|" SAYS_NO_BRANCH "|" SAYS_TAKEN_DOWN ")",
                                           problem, G_REGEX_RAW, 0);
}

/* Returns the commit that does not need to be downloaded again, or NULL. */
static const char *known_commit(const SubmittedBot *bot) {
    if (bot->withdrawn && says_gone(bot->refresh_problem))
        return NULL; /* fetch it in full, so that the bot returns if its repository does */
    return bot->broken_commit && time(NULL) - bot->broken_at < BROKEN_FOR_SECONDS
               ? bot->broken_commit
               : bot->commit;
}

static bool is_still_broken(const BotFetch *fetch) {
    const char *known = fetch->pooled.request.known_commit;
    return !fetch->pooled.problem && known && known == fetch->bot->broken_commit &&
           g_str_equal(known, fetch->pooled.fetched.commit);
}

static void start_fetch(Refresh *refresh, const SubmittedBot *bot) {
    BotFetch *fetch = g_new0(BotFetch, 1);
    Access access = *refresh->access;
    access.ca_file = access.ca_file ? access.ca_file : bot->ca_file;
    access.must_be_public = bot->from_web;
    fetch->bot = bot;
    /* Use the URL exactly as it was stored, so that a refresh can never create a second bot. */
    fetch->repo = (RepoUrl){.url = bot->url,
                            .repository = bot->repository,
                            .host = (char *)host_of(bot),
                            .owner = bot->owner};
    fetch->pooled.request = (FetchRequest){.repo = &fetch->repo,
                                           .branch = bot->branch,
                                           .access = access,
                                           .known_commit = known_commit(bot),
                                           .follows_default = bot->on_default_branch,
                                           .heeds_withdrawal = true};
    fetch_pool_start(refresh->pool, &fetch->pooled);
}

static bool has_news(const BotFetch *fetch) {
    const Fetched *fetched = &fetch->pooled.fetched;
    return fetched->bot || fetched->withdrawn ||
           !g_str_equal(fetched->branch, fetch->bot->branch) ||
           fetched->on_default_branch != fetch->bot->on_default_branch;
}

/* When a bot's branch is gone, the fetch falls back to the default branch. This check fails if that
 * branch already belongs to another bot. */
static bool check_not_taken(Ledger *ledger, BotFetch *fetch) {
    const SubmittedBot *bot = fetch->bot;
    g_autoptr(SubmittedBot) other =
        ledger_find_bot_at(ledger, bot->repository, fetch->pooled.fetched.branch);
    return !other || g_str_equal(other->who.id, bot->who.id) ||
           fail(&fetch->pooled.problem, FAILURE_INPUT, "%s: there is no branch '%s'", bot->url,
                bot->branch);
}

/* Returns the error message for public display. It omits any traceback, which quotes code, and any
 * path on this machine. */
static char *words_for_public(const SubmittedBot *bot, const GError *problem) {
    if (failure_of(problem) != FAILURE_INPUT && !g_str_has_prefix(problem->message, bot->url))
        return g_strdup("the arena's own server had trouble");
    g_autoptr(GString) words =
        g_string_new_len(problem->message, (gssize)strcspn(problem->message, "\n"));
    if (!host_of(bot))
        g_string_replace(words, bot->url, "its repository", 0);
    return text_line(words->str, PROBLEM_MOST_CHARACTERS);
}

static void note_outcome(Refresh *refresh, const SubmittedBot *bot, const char *problem,
                         const char *broken_commit) {
    g_autoptr(GError) failure = NULL;
    if ((g_strcmp0(problem, bot->refresh_problem) == 0 && !broken_commit) || stop_requested())
        return;
    ledger_begin(refresh->ledger);
    /* Clear the earlier problem, so that GONE_FOR_DAYS is counted from now. */
    if (says_gone(problem) && !says_gone(bot->refresh_problem))
        ledger_note_refresh(refresh->ledger, bot->who.id, NULL, NULL);
    ledger_note_refresh(refresh->ledger, bot->who.id, problem, broken_commit);
    if (!ledger_commit(refresh->ledger, &failure))
        texts_add(refresh->problems, "%s", failure->message);
}

static bool withdraw_if_long_gone(Refresh *refresh, const SubmittedBot *bot, const char *problem) {
    g_autoptr(GError) failure = NULL;
    if (!says_gone(problem) || !says_gone(bot->refresh_problem) ||
        time(NULL) - bot->refresh_failing_since < (gint64)GONE_FOR_DAYS * 24 * 3600)
        return false;
    ledger_begin(refresh->ledger);
    ledger_withdraw_bot(refresh->ledger, bot->who.id, bot->commit);
    if (ledger_commit(refresh->ledger, &failure))
        texts_add(refresh->problems,
                  "%s is withdrawn, since its repository or branch has been gone for %d days: %s",
                  bot->who.label, GONE_FOR_DAYS, problem);
    else
        texts_add(refresh->problems, "%s", failure->message);
    return true;
}

static void take_outcome(Refresh *refresh, BotFetch *fetch) {
    const SubmittedBot *bot = fetch->bot;
    const char *commit = fetch->pooled.fetched.commit;
    bool known = is_still_broken(fetch);
    if (known)
        failure_set(&fetch->pooled.problem, FAILURE_INPUT, "%s", bot->refresh_problem);
    const GError *problem = fetch->pooled.problem;
    bool broken = problem && failure_of(problem) == FAILURE_INPUT && commit && *commit &&
                  !g_str_equal(commit, bot->commit);
    g_autofree char *words = problem ? words_for_public(bot, problem) : NULL;
    if (withdraw_if_long_gone(refresh, bot, words))
        return;
    /* A temporary host failure must not overwrite the record that a repository is gone. */
    if (!known &&
        !(problem && failure_of(problem) != FAILURE_INPUT && says_gone(bot->refresh_problem)))
        note_outcome(refresh, bot, words, broken ? commit : NULL);
    refresh->worked += !problem;
    refresh->failed += problem != NULL;
    refresh->failed_for_host += problem && failure_of(problem) != FAILURE_INPUT;
    if (problem)
        texts_add(refresh->problems, "%s keeps its last good version: %s", bot->who.label,
                  problem->message);
}

/* Marks the bot's code as public if its repository is now public. This can happen without a new
 * commit. */
static void note_public(Refresh *refresh, const BotFetch *fetch) {
    const SubmittedBot *bot = fetch->bot;
    if (fetch->pooled.problem || !fetch->pooled.fetched.is_public || bot->withdrawn ||
        !g_str_equal(fetch->pooled.fetched.commit, bot->commit) ||
        ledger_source_visibility(refresh->ledger, bot->who.source_hash) == CODE_PUBLIC)
        return;
    ledger_begin(refresh->ledger);
    ledger_reveal_source(refresh->ledger, bot->who.source_hash, CODE_PUBLIC);
    ledger_commit(refresh->ledger, NULL); /* if this fails, the next refresh tries again */
}

/* Returns false if no fetch was under way. */
static bool finish_fetch(Refresh *refresh) {
    g_autofree BotFetch *fetch = (BotFetch *)fetch_pool_finish(refresh->pool);
    if (!fetch)
        return false;
    g_auto(Registration) registration = {0};
    Submission submission = {.request = fetch->pooled.request, .submitter = SUBMITTER_REFRESH};
    if (!fetch->pooled.problem && !is_still_broken(fetch) && has_news(fetch) && !stop_requested() &&
        check_not_taken(refresh->ledger, fetch))
        submit_fetched(refresh->ledger, refresh->lanes, &submission, &fetch->pooled.fetched,
                       &registration, &fetch->pooled.problem);
    note_public(refresh, fetch);
    /* A withdrawn bot's failure is not reported, because its author may well have deleted the
     * repository. */
    if (!fetch->pooled.problem || !fetch->bot->withdrawn)
        take_outcome(refresh, fetch);
    g_clear_error(&fetch->pooled.problem);
    fetched_clear(&fetch->pooled.fetched);
    return true;
}

/* Starts at a random bot, so that a deadline does not always cut off the same bots. */
static void start_fetches(Refresh *refresh, const GPtrArray *bots, gint64 deadline) {
    size_t first = g_random_int();
    for (size_t i = 0; i < bots->len && !stop_requested(); i++) {
        const SubmittedBot *bot = bots->pdata[(first + i) % bots->len];
        if (bot->retired || bot->dropped || g_str_has_prefix(bot->url, EXAMPLE_SCHEME) ||
            g_str_has_prefix(bot->url, PASTE_SCHEME))
            continue;
        if (fetch_pool_is_full(refresh->pool))
            finish_fetch(refresh);
        if (deadline && g_get_monotonic_time() > deadline) {
            texts_add(refresh->problems, "the time ran out before every bot was fetched");
            return;
        }
        if (!fetch_pool_gave_up_on(refresh->pool, host_of(bot))) {
            start_fetch(refresh, bot);
            continue;
        }
        refresh->left_for_busy_hosts++;
        if (!says_gone(bot->refresh_problem))
            note_outcome(refresh, bot, SAYS_HOST_IS_BUSY, NULL);
    }
}

bool refresh_bots(Ledger *ledger, Lanes *lanes, LadderPlan *plan, gint64 deadline, GError **error) {
    g_autoptr(GPtrArray) bots = ledger_list_bots(ledger);
    g_autoptr(FetchPool) pool = fetch_pool_new();
    Refresh refresh = {.ledger = ledger,
                       .lanes = lanes,
                       .access = plan->refresh,
                       .problems = plan->problems,
                       .pool = pool};
    start_fetches(&refresh, bots, deadline);
    while (finish_fetch(&refresh))
        continue;
    if (refresh.left_for_busy_hosts > 0)
        texts_add(plan->problems,
                  "%d more bots keep their last good version: their host is "
                  "throttling or down, so botarena stopped fetching from it",
                  refresh.left_for_busy_hosts);
    plan->no_refresh_worked =
        refresh.worked == 0 && refresh.failed > 1 && refresh.failed_for_host > 0;
    return ledger_ok(ledger, error);
}
