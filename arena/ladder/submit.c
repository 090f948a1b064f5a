#include "ladder/submit.h"

#include "ledger/bots.h"
#include "ledger/sources.h"
#include "trial.h"

/* A submission that has been fetched. */
typedef struct {
    Ledger *ledger;
    const Submission *submission;
    const Address *address;
    const Fetched *fetched;
} Arrival;

/* The bot of that branch, or of the default branch before it was renamed. */
static SubmittedBot *find_known(const Arrival *arrival) {
    const Fetched *fetched = arrival->fetched;
    const char *repository = arrival->address->repository;
    SubmittedBot *known = ledger_find_bot_at(arrival->ledger, repository, fetched->branch);
    if (known || !fetched->on_default_branch)
        return known;
    g_autoptr(GPtrArray) bots = ledger_bots_of_repository(arrival->ledger, repository);
    for (guint i = 0; i < bots->len; i++) {
        const SubmittedBot *bot = bots->pdata[i];
        if (bot->on_default_branch && fetched_lacks_branch(fetched, bot->branch))
            return g_ptr_array_steal_index(bots, i);
    }
    return NULL;
}

/* Anyone may submit any branch, so side branches must not use up the room of default ones. */
static bool check_room(const Arrival *arrival, GError **error) {
    const char *owner = arrival->address->owner;
    int most = arrival->submission->most_bots_of_owner;
    return ledger_count_web_bots(arrival->ledger, owner, arrival->fetched->on_default_branch) <
               most ||
           fail(error, FAILURE_INPUT,
                "%s already has the limit of %d ranked bots. Push to one of those, or make room: "
                "add `withdrawn: true` to its bot.yaml, and submit it again",
                owner, most);
}

static bool check_admitted(const Arrival *arrival, const SubmittedBot *known, GError **error) {
    const Address *address = arrival->address;
    Submitter submitter = arrival->submission->submitter;
    if (submitter == SUBMITTER_OPERATOR &&
        ledger_is_barred(arrival->ledger, address->owner, NULL, NULL))
        return fail(error, FAILURE_INPUT,
                    "the owner of %s is retired: `botarena retire --undo --owner %s` lifts that",
                    address->url, address->owner);
    if (submitter != SUBMITTER_WEB)
        return true;
    if (ledger_is_barred(arrival->ledger, address->owner, address->repository,
                         arrival->fetched->branch))
        return fail(error, FAILURE_INPUT, "the operator has retired this bot or its owner");
    return (known && !known->withdrawn) || !arrival->fetched->bot || check_room(arrival, error);
}

static SubmittedBot *put_bot(const Arrival *arrival, const Trial *trial) {
    Ledger *ledger = arrival->ledger;
    const Address *address = arrival->address;
    const Fetched *fetched = arrival->fetched;
    const Access *access = &arrival->submission->request.access;
    Submitter submitter = arrival->submission->submitter;
    BotOrigin origin = {address->repository,
                        fetched->branch,
                        address->url,
                        address->owner,
                        fetched->commit,
                        access->ca_file,
                        submitter == SUBMITTER_WEB};
    SubmittedBot *bot = ledger_put_bot(ledger, &origin, fetched->bot);
    if (!bot)
        return NULL;
    ledger_set_branch(ledger, bot->who.id, fetched->branch, fetched->on_default_branch);
    if (submitter == SUBMITTER_OPERATOR)
        ledger_retire_bot(ledger, bot->who.id, false);
    if (submitter == SUBMITTER_OPERATOR && token_for(access->token, address->host))
        ledger_adopt_bot(ledger, bot->who.id);
    if (trial)
        ledger_time_source(ledger, bot->source, trial->own_us);
    return bot;
}

static SubmittedBot *register_bot(const Arrival *arrival, const Trial *trial, GError **error) {
    Ledger *ledger = arrival->ledger;
    const Fetched *fetched = arrival->fetched;
    ledger_begin(ledger);
    /* Again, since the operator or another submission may have come in during the trial. */
    g_autoptr(SubmittedBot) known = find_known(arrival);
    if (!check_admitted(arrival, known, error)) {
        ledger_commit(ledger, NULL);
        return NULL;
    }
    if (known)
        ledger_set_branch(ledger, known->who.id, fetched->branch, fetched->on_default_branch);
    if (known && fetched->withdrawn)
        ledger_withdraw_bot(ledger, known->who.id, fetched->commit);
    g_autoptr(SubmittedBot) put = fetched->bot ? put_bot(arrival, trial) : g_steal_pointer(&known);
    g_autoptr(SubmittedBot) bot = put ? ledger_find_bot(ledger, put->who.id) : NULL;
    return ledger_commit(ledger, error) ? g_steal_pointer(&bot) : NULL;
}

static CodeChange change_of(const Fetched *fetched, const SubmittedBot *known) {
    if (fetched->withdrawn)
        return CODE_WITHDRAWN;
    if (!known)
        return CODE_NEW;
    return fetched->bot && !g_str_equal(known->who.source_hash, fetched->bot->source_hash)
               ? CODE_UPDATED
               : CODE_UNCHANGED;
}

static bool is_described_anew(const Bot *bot, const SubmittedBot *known) {
    return bot && known &&
           (known->withdrawn || !g_str_equal(bot->name, known->who.name) ||
            !g_str_equal(bot->llm, known->who.llm) || g_strcmp0(bot->prompt, known->prompt) != 0);
}

static char *warning_of(const Bot *bot, const Trial *trial) {
    if (bot && trial->forfeit)
        return g_strdup_printf(
            "%s forfeited its trial, and will lose its matches in the same way: %s", bot->name,
            trial->forfeit);
    return bot ? bot_warning(bot) : NULL;
}

bool submit_fetched(Ledger *ledger, Lanes *lanes, const Submission *submission,
                    const Fetched *fetched, Registration *registration, GError **error) {
    const Bot *bot = fetched->bot;
    if (bot && bot->undeclared)
        return fail(error, FAILURE_INPUT, "%s: %s", bot->origin, bot->undeclared);
    Arrival arrival = {ledger, submission, submission->request.address, fetched};
    g_autoptr(SubmittedBot) known = find_known(&arrival);
    if (!bot && !known)
        return ledger_ok(ledger, error) &&
               fail(
                   error, FAILURE_INPUT,
                   "%s: bot.yaml has `withdrawn: true`, and the bot is not on the ladder. To enter "
                   "it, remove that line",
                   arrival.address->url);
    CodeChange change = change_of(fetched, known);
    bool tried = bot && change != CODE_UNCHANGED;
    g_auto(Trial) trial = {0};
    if (!check_admitted(&arrival, known, error) ||
        (tried && !trial_play(ledger, lanes, bot, &trial, error)))
        return false;
    if (bot && trial.forfeit && known)
        return fail(error, FAILURE_INPUT,
                    "%s forfeited its trial, so it does not replace the version before: %s",
                    bot->name, trial.forfeit);
    *registration = (Registration){register_bot(&arrival, tried ? &trial : NULL, error), change,
                                   bot && known && known->retired, warning_of(bot, &trial),
                                   is_described_anew(bot, known)};
    return registration->bot != NULL;
}

void registration_clear(Registration *registration) {
    g_clear_pointer(&registration->bot, submitted_bot_free);
    g_clear_pointer(&registration->warning, g_free);
}

/* A stranger could otherwise roll a bot back, or on GitHub give it the code of any fork. */
static bool fail_as_commit(const Address *address, GError **error) {
    return fail(
        error, FAILURE_INPUT,
        "the URL names one commit or tag, and the ladder follows a branch: submit %s, or the "
        "link to one of its branches. A commit can play in `match`, `practice` and events",
        address->url);
}

bool submit_check_address(const Address *address, GError **error) {
    return !address->revision || fail_as_commit(address, error);
}

bool submit_bot(Ledger *ledger, Lanes *lanes, const Submission *submission,
                Registration *registration, GError **error) {
    const Address *address = submission->request.address;
    g_auto(Fetched) fetched = {0};
    FetchRequest request = submission->request;
    request.heeds_withdrawal = true;
    if (!submit_check_address(address, error) || !fetch_bot(&request, &fetched, error) ||
        (!*fetched.branch && !fail_as_commit(address, error)))
        return false;
    if (submission->fetched)
        submission->fetched(submission->context, &fetched);
    return submit_fetched(ledger, lanes, submission, &fetched, registration, error);
}
