#include "quotas.h"

#include "ledger/bots.h"
#include "ledger/jobs.h"
#include "play/tier.h"

enum { MOST_BRANCHES_WAITING = 3, MOST_CHANGES_WAITING = 2, MOST_GUESSES = 200 };

/* Limits are multiplied by this for visitors with the entry code, who are typically a school class
 * or a club that shares one address. */
enum { CROWD = 20 };

static bool is_slow_challenge(const Job *job) {
    return job->kind == JOB_CHALLENGE && tier_of_cost(job->cost_us) > 0;
}

static bool names_a_branch(const Job *job) {
    return job->submission.branch || job->submission.tail;
}

/* Refuses the visitor if the queue has no room for the job. The length limit applies separately to
 * submissions, tries, quick challenges and slow challenges, so that no kind crowds out another. One
 * address may fill only half of the room for tries. Only a few submissions that name a branch may
 * wait for one repository, so that they cannot crowd out its default branch. */
static bool has_room(Visitor *visitor, const GPtrArray *open, const Job *wanted) {
    int alike = 0, own = 0, branches = 0, longest = visitor->server->settings->longest_queue;
    for (guint i = 0; i < open->len; i++) {
        const Job *job = open->pdata[i];
        alike += job->kind == wanted->kind && is_slow_challenge(job) == is_slow_challenge(wanted);
        own += job->kind == JOB_TRY && g_strcmp0(job->sender, wanted->sender) == 0;
        branches +=
            names_a_branch(job) && names_a_branch(wanted) && jobs_share_a_fetch(job, wanted);
    }
    if (branches >= MOST_BRANCHES_WAITING)
        return turn_away(
            visitor, REFUSAL_TOO_MANY, 60,
            "%d branches of this repository are in the queue. Submit again in a minute.", branches);
    if (alike >= longest)
        return turn_away(visitor, REFUSAL_BUSY, 60, "The queue is full. Try again in a minute.");
    return own < MAX(longest / 2, 1) ||
           turn_away(visitor, REFUSAL_TOO_MANY, 30,
                     "Your address has %d tries in the queue. Try again when one has ended.", own);
}

static char *account_of(const Visitor *visitor, const char *kind) {
    return g_strconcat(kind, " ", visitor->address, NULL);
}

static int crowd_of(int most) {
    return MIN(most, G_MAXINT / CROWD) * CROWD;
}

static char *fold_code(const char *code) {
    g_autofree char *folded = g_strstrip(g_utf8_casefold(code, -1));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, folded, -1);
}

static bool refuse_for_the_hour(Visitor *visitor, int seconds, const char *who, int most,
                                const char *what) {
    int minutes = MIN((seconds + 59) / 60, 60);
    return turn_away(visitor, REFUSAL_TOO_MANY, seconds,
                     "%s has had its %d %s for this hour. Try again in %d minute%s.", who, most,
                     what, minutes, plural(minutes));
}

static int wait_to_guess(const Visitor *visitor) {
    g_autofree char *account = account_of(visitor, "guesses");
    return rate_limit_wait(visitor->server->hourly, account, MOST_GUESSES);
}

/* Returns true if the visitor gave the right entry code. After too many wrong guesses from one
 * address, returns false even for the right code. */
static bool has_entry_code(const Visitor *visitor) {
    const Server *server = visitor->server;
    if (!server->settings->entry_code || !visitor->entry_code || wait_to_guess(visitor) > 0)
        return false;
    g_autofree char *given = fold_code(visitor->entry_code),
                    *right = fold_code(server->settings->entry_code),
                    *account = account_of(visitor, "guesses");
    if (!g_str_equal(given, right))
        rate_limit_take(server->hourly, account, MOST_GUESSES, NULL);
    return g_str_equal(given, right);
}

bool quota_check_entry_code(Visitor *visitor) {
    if (!visitor->server->settings->entry_code || has_entry_code(visitor))
        return true;
    int seconds = wait_to_guess(visitor);
    if (seconds > 0)
        return refuse_for_the_hour(visitor, seconds, "Your address", MOST_GUESSES,
                                   "wrong entry codes");
    return turn_away(visitor, REFUSAL_FORBIDDEN, 0,
                     visitor->entry_code
                         ? "That is not this arena's entry code. Ask its organiser."
                         : "This arena takes new bots only with its entry code: ask its organiser, "
                           "and give it as entry_code.");
}

char *quota_sender(const Visitor *visitor) {
    return visitor->server->settings->entry_code ? NULL : (char *)visitor->address;
}

static bool take_job(Visitor *visitor, const Job *wanted) {
    const ServerSettings *settings = visitor->server->settings;
    bool is_try = wanted->kind == JOB_TRY;
    g_autoptr(GPtrArray) open =
        ledger_open_jobs(ledger_of_kind(visitor->visit.ledger, wanted->kind));
    if (!has_room(visitor, open, wanted))
        return false;
    /* Requests with the entry code are counted separately, so that a school class can still send
     * challenges after entering its bots. */
    const char *const kinds[2][2] = {{"jobs", "tries"}, {"admitted jobs", "admitted tries"}};
    bool is_admitted = has_entry_code(visitor);
    g_autofree char *account = account_of(visitor, kinds[is_admitted][is_try]);
    int most = is_try ? settings->tries_an_hour : settings->jobs_an_hour;
    most = is_admitted ? crowd_of(most) : most;
    int seconds = rate_limit_take(visitor->server->hourly, account, most, NULL);
    return seconds == 0 || refuse_for_the_hour(visitor, seconds, "Your address", most,
                                               is_try ? "tries" : "submissions and challenges");
}

static bool take_new_bot(Visitor *visitor, const Job *wanted) {
    const ServerSettings *settings = visitor->server->settings;
    if (ledger_count_web_bots(visitor->visit.ledger, "", false) >= settings->most_pasted)
        return turn_away(visitor, REFUSAL_FORBIDDEN, 0,
                         "This arena has its limit of %d pasted bots. A bot that is on the ladder "
                         "can still get a new version.",
                         settings->most_pasted);
    if (!take_job(visitor, wanted))
        return false;
    int most = settings->entry_code ? crowd_of(settings->bots_of_owner) : settings->bots_of_owner;
    g_autofree char *account = account_of(visitor, "bots");
    int seconds = rate_limit_take(visitor->server->daily, account, most, wanted->subject),
        hours = seconds / 3600 + 1;
    return seconds == 0 ||
           turn_away(visitor, REFUSAL_TOO_MANY, seconds,
                     "Your address has entered its %d new bots for the day. Send this as a new "
                     "version of one of them, or try again in %d hour%s.",
                     most, MIN(hours, 24), plural(hours));
}

/* Counts a change to an existing pasted bot. The quota belongs to the bot and not to the address,
 * so that other people at the author's address cannot use it up. */
static bool take_change(Visitor *visitor, const Job *wanted, const SubmittedBot *bot) {
    int most = visitor->server->settings->jobs_an_hour, waiting = 0;
    g_autoptr(GPtrArray) open = ledger_open_jobs(visitor->visit.ledger);
    for (guint i = 0; i < open->len; i++)
        waiting += g_strcmp0(((Job *)open->pdata[i])->submission.repository, bot->repository) == 0;
    if (waiting >= MOST_CHANGES_WAITING)
        return turn_away(visitor, REFUSAL_TOO_MANY, 10,
                         "This bot has %d changes in the queue. Try again when one has ended.",
                         waiting);
    if (!has_room(visitor, open, wanted))
        return false;
    int seconds = rate_limit_take(visitor->server->hourly, bot->who.id, most, NULL);
    return seconds == 0 || refuse_for_the_hour(visitor, seconds, "This bot", most, "changes");
}

bool quota_take(Visitor *visitor, const Job *wanted, const SubmittedBot *known) {
    if (known)
        return take_change(visitor, wanted, known);
    bool is_paste = wanted->kind == JOB_SUBMIT && !job_fetches(wanted);
    return is_paste ? take_new_bot(visitor, wanted) : take_job(visitor, wanted);
}
