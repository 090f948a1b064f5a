#include "quotas.h"

#include "ledger/bots.h"
#include "ledger/jobs.h"
#include "play/speed.h"

enum { MOST_BRANCHES_WAITING = 3 };

/* Those who have the entry code are a class or a club, and may well share an address. */
enum { CROWD = 20 };

static bool is_slow_challenge(const Job *job) {
    return job->kind == JOB_CHALLENGE && speed_tier(job->cost_us) > 0;
}

static bool names_a_branch(const Job *job) {
    return job->submission.branch || job->submission.tail;
}

/* Submissions, tries, ordinary challenges and slow challenges each have the whole limit, so that
 * none can keep out another. One address's tries may fill only half of theirs, and a repository's
 * other branches cannot keep out its default one. */
static bool has_room(Visitor *visitor, const GPtrArray *open, const Job *wanted) {
    int alike = 0, own = 0, branches = 0, longest = visitor->server->settings->longest_queue;
    for (guint i = 0; i < open->len; i++) {
        const Job *job = open->pdata[i];
        alike += job->kind == wanted->kind && is_slow_challenge(job) == is_slow_challenge(wanted);
        own += g_strcmp0(job->address, visitor->address) == 0;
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

static int take(const Visitor *visitor, Allowance *allowance, const char *kind, int most) {
    g_autofree char *account = g_strconcat(kind, " ", visitor->address, NULL);
    return allowance_take(allowance, account, most);
}

static int crowd_of(int most) {
    return MIN(most, G_MAXINT / CROWD) * CROWD;
}

static char *fold_code(const char *code) {
    g_autofree char *folded = g_strstrip(g_utf8_casefold(code, -1));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, folded, -1);
}

/* An address that has guessed too often has none, whatever it gives. */
static bool has_entry_code(const Visitor *visitor) {
    const Server *server = visitor->server;
    if (!server->settings->entry_code || !visitor->entry_code)
        return false;
    g_autofree char *given = fold_code(visitor->entry_code),
                    *right = fold_code(server->settings->entry_code);
    return take(visitor, server->hourly, "codes", crowd_of(server->settings->tries_an_hour)) == 0 &&
           g_str_equal(given, right);
}

bool quota_check_entry_code(Visitor *visitor) {
    return !visitor->server->settings->entry_code || has_entry_code(visitor) ||
           turn_away(visitor, REFUSAL_FORBIDDEN, 0,
                     visitor->entry_code
                         ? "That is not this arena's entry code. Ask its organiser."
                         : "This arena takes new bots only with its entry code: ask its organiser, "
                           "and give it as entry_code.");
}

static bool refuse_for_the_hour(Visitor *visitor, int seconds, const char *who, int most,
                                const char *what) {
    int minutes = MIN((seconds + 59) / 60, 60);
    return turn_away(visitor, REFUSAL_TOO_MANY, seconds,
                     "%s has had its %d %s for this hour. Try again in %d minute%s.", who, most,
                     what, minutes, plural(minutes));
}

static bool has_room_for(Visitor *visitor, const Job *wanted) {
    g_autoptr(GPtrArray) open = wanted->kind == JOB_TRY
                                    ? try_store_open_jobs(visitor->server->tries)
                                    : ledger_open_jobs(visitor->visit.ledger);
    return has_room(visitor, open, wanted);
}

bool quota_take_job(Visitor *visitor, const Job *wanted) {
    const ServerSettings *settings = visitor->server->settings;
    bool is_try = wanted->kind == JOB_TRY;
    if (!has_room_for(visitor, wanted))
        return false;
    int most = is_try ? settings->tries_an_hour : settings->jobs_an_hour;
    most = has_entry_code(visitor) ? crowd_of(most) : most;
    int seconds = take(visitor, visitor->server->hourly, is_try ? "tries" : "jobs", most);
    return seconds == 0 || refuse_for_the_hour(visitor, seconds, "Your address", most,
                                               is_try ? "tries" : "submissions and challenges");
}

bool quota_take_new_bot(Visitor *visitor, const Job *wanted) {
    const ServerSettings *settings = visitor->server->settings;
    if (ledger_count_web_bots(visitor->visit.ledger, "", false) >= settings->most_pasted)
        return turn_away(visitor, REFUSAL_FORBIDDEN, 0,
                         "This arena has its limit of %d pasted bots. A bot that is on the ladder "
                         "can still get a new version.",
                         settings->most_pasted);
    if (!quota_take_job(visitor, wanted))
        return false;
    int most = settings->entry_code ? crowd_of(settings->bots_of_owner) : settings->bots_of_owner;
    int seconds = take(visitor, visitor->server->daily, "bots", most), hours = seconds / 3600 + 1;
    return seconds == 0 ||
           turn_away(visitor, REFUSAL_TOO_MANY, seconds,
                     "Your address has entered its %d new bots for the day. Send this as a new "
                     "version of one of them, or try again in %d hour%s.",
                     most, MIN(hours, 24), plural(hours));
}

/* They are the bot's own, so that nobody who shares its author's address can use them up. */
bool quota_take_change(Visitor *visitor, const Job *wanted, const SubmittedBot *bot) {
    int most = visitor->server->settings->jobs_an_hour;
    if (!has_room_for(visitor, wanted))
        return false;
    int seconds = allowance_take(visitor->server->hourly, bot->who.id, most);
    return seconds == 0 || refuse_for_the_hour(visitor, seconds, "This bot", most, "changes");
}
