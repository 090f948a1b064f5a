#include "runner.h"

#include "contest/schedule.h"
#include "ladder/paste.h"
#include "ladder/place.h"
#include "ladder/season.h"
#include "ladder/submit.h"
#include "ledger/archive.h"
#include "ledger/bots.h"
#include "ledger/jobs.h"
#include "ledger/sources.h"
#include "ledger/tries.h"
#include "play_try.h"
#include "support/print.h"
#include "support/stop.h"
#include "support/text.h"

/* A job is marked as failed once the server has died MOST_ATTEMPTS times while running it, since
 * the job may be the cause. */
enum { MOST_ATTEMPTS = 10, USUAL_FETCH_SECONDS = 2 };

static bool update(const Runner *runner, JobUpdate change, GError **error) {
    return ledger_update_job(runner->ledger, runner->job->id, change, error);
}

static bool note_slow(void *context, const SlowMatch *slow, GError **error) {
    Runner *runner = context;
    int tier = tier_of_cost(MAX(slow->expected_us[0], slow->expected_us[1]));
    g_atomic_int_set(&runner->tier, MAX(tier, runner->tier));
    runner->slowed(runner->context);
    return true;
}

static int seconds_now(void) {
    return 1 + (int)(g_get_monotonic_time() / G_USEC_PER_SEC);
}

bool runner_is_kept_waiting(Runner *runner) {
    int since = g_atomic_int_get(&runner->fetching_since);
    return since > 0 && seconds_now() - since > USUAL_FETCH_SECONDS;
}

static void mark_checking(void *context, const Fetched *fetched) {
    Runner *runner = context;
    g_atomic_int_set(&runner->fetching_since, 0);
    update(runner,
           (JobUpdate){.state = JOB_CHECKING, .branch = fetched->branch, .commit = fetched->commit},
           NULL);
}

/* Records in the job that its bot is registered. The job of a withdrawn bot is then done. Any other
 * job stays open, and the dispatcher starts it again to place the bot once its tier has room. */
static bool mark_registered(const Runner *runner, const Registration *registration,
                            GError **error) {
    const SubmittedBot *bot = registration->bot;
    if (bot->withdrawn)
        board_cache_catch_up(runner->server->boards);
    return update(runner,
                  (JobUpdate){.state = bot->withdrawn ? JOB_DONE : JOB_FIGHTING,
                              .more_attempts = -1,
                              .bot_id = bot->who.id,
                              .warning = registration->warning,
                              .change = CODE_CHANGE_NAMES[registration->change],
                              .manifest_changed = registration->manifest_changed,
                              .source = bot->source},
                  error);
}

static bool register_paste(Runner *runner, GError **error) {
    g_auto(Registration) registration = {0};
    if (paste_enter(runner->ledger, runner->lanes, runner->job,
                    runner->server->settings->most_pasted, &registration, error))
        return mark_registered(runner, &registration, error);
    /* The paste created no bot, so refund it to the sender's daily quota of new bots. */
    rate_limit_refund(runner->server->daily, runner->job->subject);
    return false;
}

/* The URL is checked again here, because the allowed hosts may have changed since the job was
 * queued. */
static bool register_submission(Runner *runner, GError **error) {
    const SubmitRequest *request = &runner->job->submission;
    const ServerSettings *settings = runner->server->settings;
    g_auto(RepoUrl) repo = {0};
    if (!repo_url_parse_url(request->url, &repo, error))
        return false;
    if (!g_strv_contains(settings->allowed_hosts, repo.host))
        return fail(error, FAILURE_INPUT, "this arena no longer takes repositories from %s",
                    repo.host);
    repo.tail = repo.tail ? repo.tail : g_strdup(request->tail);
    repo.tail_names_file = request->tail_names_file;
    Submission submission = {.request = {.repo = &repo,
                                         .branch = request->branch,
                                         .revision = NULL,
                                         .access = settings->access},
                             .submitter = SUBMITTER_WEB,
                             .most_bots_of_owner = settings->bots_of_owner,
                             .fetched = mark_checking,
                             .context = runner,
                             .consent_host = settings->consent_host,
                             .sender = runner->job->sender};
    g_auto(Registration) registration = {0};
    g_atomic_int_set(&runner->fetching_since, seconds_now());
    bool submitted = submit_bot(runner->ledger, runner->lanes, &submission, &registration, error);
    g_atomic_int_set(&runner->fetching_since, 0);
    return submitted && mark_registered(runner, &registration, error);
}

static void mark_progress(void *runner, gint64 played, gint64 planned) {
    update(runner,
           (JobUpdate){.state = JOB_FIGHTING, .played = (int)played, .planned = (int)planned},
           NULL);
}

static void mark_placed(void *context) {
    Runner *runner = context;
    g_autoptr(GError) error = NULL;
    board_cache_catch_up(runner->server->boards); /* so that the finished job has a rank */
    g_autoptr(Board) board = board_cache_get(runner->server->boards, &(guint64){0}, NULL);
    g_autoptr(SubmittedBot) bot = ledger_find_bot(runner->ledger, runner->job->bot_id);
    const Standing *standing = board && bot ? board_standing(board, bot->who.source_hash) : NULL;
    JobUpdate done = {.state = JOB_DONE,
                      .rank = standing ? standing->rank : 0,
                      .competitors = standing ? (int)board->bots->len : 0};
    if (!update(runner, done, &error))
        warning("%s", error->message);
}

static bool place_submission(Runner *runner, GError **error) {
    g_autoptr(GPtrArray) notices = texts_new();
    g_auto(Placement) placement = {0};
    PlacingPlan plan = {.bot_id = runner->job->bot_id,
                        .notices = notices,
                        .listener = &(SlowListener){.note_slow = note_slow, .context = runner},
                        .placed = mark_placed,
                        .context = runner,
                        .progressed = mark_progress,
                        .meets_examples = true};
    bool placed = place_bot(runner->ledger, runner->lanes, &plan, &placement, error);
    notify_of_each(notices);
    return placed;
}

static Bot *load_challenger(Ledger *ledger, const char *id, GError **error) {
    g_autoptr(SubmittedBot) bot = ledger_find_bot(ledger, id);
    if (bot && submitted_bot_is_ranked(bot))
        return ledger_load_bot(ledger, &bot->who, error);
    if (ledger_ok(ledger, error))
        failure_set(error, FAILURE_INPUT, "one of the bots was retired or withdrawn");
    return NULL;
}

/* Records that the bot is slow, so that its other challenges are queued in the slower tier. */
static bool note_slow_challenge(void *context, const SlowMatch *slow, GError **error) {
    const Runner *runner = context;
    return schedule_record_slow(runner->ledger, slow, error) && note_slow(context, slow, error);
}

static bool play_challenge(Runner *runner, GError **error) {
    const ChallengeRequest *request = &runner->job->challenge;
    Rules rules;
    g_autoptr(Bot) a = season_rules(runner->ledger, &rules, error)
                           ? load_challenger(runner->ledger, request->bot_ids[0], error)
                           : NULL;
    g_autoptr(Bot) b = a ? load_challenger(runner->ledger, request->bot_ids[1], error) : NULL;
    if (!b)
        return false;
    MatchPlan plan = {.bots = {a, b}, .rules = &rules, .seed = request->seed, .counts = true};
    match_plan_seed_secretly(&plan, runner->server->secret);
    Batch batch = {.plans = &plan,
                   .count = 1,
                   .tier = runner->tier,
                   .listener =
                       &(SlowListener){.note_slow = note_slow_challenge, .context = runner}};
    g_autoptr(GPtrArray) matches = lanes_play(runner->lanes, &batch, error);
    g_autoptr(MatchRecord) record =
        matches ? archive_record(runner->ledger, matches->pdata[0], KIND_CHALLENGE, error) : NULL;
    return record && update(runner, (JobUpdate){.state = JOB_DONE, .match_id = record->id}, error);
}

/* Returns the error message to publish. A problem with a bot or its repository is shown in full.
 * The details of a server-side problem go only to the log. */
static char *public_cause(const GError *problem) {
    g_autofree char *message = text_printable(problem->message);
    if (failure_of(problem) == FAILURE_INPUT)
        return g_steal_pointer(&message);
    warning("%s", message);
    return g_strdup(
        g_str_has_prefix(message, "https://")
            ? "the repository's host is limiting downloads or cannot be reached, which is not the "
              "bot's fault: try again later"
            : "the arena had a problem of its own, which is not the bot's fault: try again later");
}

static bool mark_failed(const Runner *runner, const GError *problem, GError **error) {
    g_autofree char *cause = public_cause(problem);
    return update(runner,
                  (JobUpdate){.state = JOB_FAILED,
                              .error = cause,
                              .try_later = failure_of(problem) != FAILURE_INPUT},
                  error);
}

static bool run_try(Runner *runner, GError **error) {
    const Server *server = runner->server;
    if (server->settings->try_mode != TRIES_ON_SERVER)
        return fail(error, FAILURE_INPUT, "this arena no longer takes tries");
    if (!runner->sandbox && !(runner->sandbox = sandbox_open(server->settings->sandbox, error)))
        return false;
    TryHost host = {.ledger = runner->ledger,
                    .sandbox = runner->sandbox,
                    .lanes = runner->lanes,
                    .listener = &(SlowListener){.note_slow = note_slow, .context = runner}};
    if (play_try(&host, runner->job, error))
        return true;
    g_clear_pointer(&runner->sandbox, sandbox_close);
    return false;
}

static bool run_step(Runner *runner, GError **error) {
    const Job *job = runner->job;
    bool is_try = job->kind == JOB_TRY;
    bool challenge = job->kind == JOB_CHALLENGE, plays = challenge || job->bot_id;
    g_autoptr(GError) problem = NULL;
    if (job->attempts >= MOST_ATTEMPTS)
        return update(runner,
                      (JobUpdate){.state = JOB_FAILED,
                                  .error = "the server died each time that it ran this job"},
                      error);
    JobUpdate begun = {.state = plays              ? JOB_FIGHTING
                                : job_fetches(job) ? JOB_FETCHING
                                                   : JOB_CHECKING,
                       .more_attempts = 1};
    if (!update(runner, begun, error))
        return false;
    if ((is_try             ? run_try
         : challenge        ? play_challenge
         : plays            ? place_submission
         : job_fetches(job) ? register_submission
                            : register_paste)(runner, &problem))
        return true;
    return stop_requested()
               ? update(runner, (JobUpdate){.state = JOB_QUEUED, .more_attempts = -1}, error)
               : mark_failed(runner, problem, error);
}

void runner_run(Runner *runner) {
    g_autoptr(GError) error = NULL;
    if (!run_step(runner, &error) ||
        (runner->job->kind == JOB_TRY && !ledger_forget_answers(runner->ledger, &error))) {
        warning("%s", error->message);
        g_usleep(G_USEC_PER_SEC); /* pause before the job is retried */
    }
}
