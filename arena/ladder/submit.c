#include "ladder/submit.h"

#include "bots/examples.h"
#include "ladder/season.h"
#include "ledger/bots.h"
#include "ledger/sources.h"

/* Long enough for the example `rusher` to arrive and strike, and two seconds for the slowest bot.
 */
enum { TRIAL_TICKS = 20 };

static bool check_plays(const PlayedMatch *trial, GError **error) {
    if (trial->result.faults[0] < trial->result.ticks)
        return true;
    for (guint i = 0; i < trial->replay->notes->len; i++) {
        const Note *note = replay_note(trial->replay, i);
        if (note->side == 0 && cause_kind(note->cause) == NOTE_FAULT)
            return fail(error, FAILURE_INPUT, "%s faults on every tick: %s%s%s",
                        trial->plan.bots[0]->name, note->where, *note->where ? ": " : "",
                        note->text);
    }
    return true;
}

static bool try_bot(Ledger *ledger, Lanes *lanes, const Bot *bot, Usage *usage, GError **error) {
    Rules rules;
    if (!season_rules(ledger, &rules, error))
        return false;
    rules.max_ticks = MIN(rules.max_ticks, TRIAL_TICKS);
    g_autoptr(Bot) rusher = bot_from_example("rusher");
    g_autoptr(GPtrArray) matches =
        lanes_play(lanes, &(Batch){&(MatchPlan){{bot, rusher}, &rules}, 1}, error);
    if (!matches)
        return false;
    const PlayedMatch *trial = matches->pdata[0];
    *usage = trial->usage[0];
    return played_match_check_loaded(trial, 0, error) && check_plays(trial, error);
}

static bool check_admitted(Ledger *ledger, const Submission *submission, bool known,
                           GError **error) {
    const Address *address = submission->request.address;
    if (submission->submitter == SUBMITTER_OPERATOR &&
        ledger_is_barred(ledger, address->owner, NULL))
        return fail(error, FAILURE_INPUT,
                    "the owner of %s is retired: `botarena retire --undo --owner %s` lifts that",
                    address->url, address->owner);
    if (submission->submitter != SUBMITTER_WEB)
        return true;
    if (ledger_is_barred(ledger, address->owner, address->repository))
        return fail(error, FAILURE_INPUT, "the operator has retired this bot or its owner");
    return known ||
           ledger_count_web_bots(ledger, address->owner) < submission->most_bots_of_owner ||
           fail(error, FAILURE_INPUT,
                "%s already has the limit of %d ranked bots: push to one of those, and submit it "
                "again",
                address->owner, submission->most_bots_of_owner);
}

static SubmittedBot *register_bot(Ledger *ledger, const Submission *submission,
                                  const Fetched *fetched, bool known, const Usage *trial,
                                  GError **error) {
    const Address *address = submission->request.address;
    const Access *access = &submission->request.access;
    ledger_begin(ledger);
    /* Again, since the operator or another submission may have come in during the trial. */
    if (!check_admitted(ledger, submission, known, error)) {
        ledger_commit(ledger, NULL);
        return NULL;
    }
    BotOrigin origin = {address->repository,
                        fetched->branch,
                        address->url,
                        address->owner,
                        fetched->commit,
                        access->ca_file,
                        submission->submitter == SUBMITTER_WEB};
    g_autoptr(SubmittedBot) put = ledger_put_bot(ledger, &origin, fetched->bot);
    if (put && submission->submitter == SUBMITTER_OPERATOR)
        ledger_retire_bot(ledger, put->who.id, false);
    if (put && submission->submitter == SUBMITTER_OPERATOR &&
        token_for(access->token, address->host))
        ledger_adopt_bot(ledger, put->who.id);
    if (put && trial)
        ledger_time_source(ledger, put->source, trial->own_us);
    g_autoptr(SubmittedBot) bot = put ? ledger_find_bot(ledger, put->who.id) : NULL;
    return ledger_commit(ledger, error) ? g_steal_pointer(&bot) : NULL;
}

bool submit_fetched(Ledger *ledger, Lanes *lanes, const Submission *submission,
                    const Fetched *fetched, Registration *registration, GError **error) {
    const Bot *bot = fetched->bot;
    if (bot->undeclared)
        return fail(error, FAILURE_INPUT, "%s: %s", bot->origin, bot->undeclared);
    g_autoptr(SubmittedBot) known =
        ledger_find_bot_at(ledger, submission->request.address->repository, fetched->branch);
    bool changed = !known || !g_str_equal(known->who.source_hash, bot->source_hash);
    Usage usage;
    if (!check_admitted(ledger, submission, known, error) ||
        (changed && !try_bot(ledger, lanes, bot, &usage, error)))
        return false;
    *registration = (Registration){
        register_bot(ledger, submission, fetched, known, changed ? &usage : NULL, error),
        !known    ? CODE_NEW
        : changed ? CODE_UPDATED
                  : CODE_UNCHANGED,
        known && known->retired, bot_warning(bot)};
    return registration->bot != NULL;
}

void registration_clear(Registration *registration) {
    g_clear_pointer(&registration->bot, submitted_bot_free);
    g_clear_pointer(&registration->warning, g_free);
}

/* A stranger could otherwise roll a bot back, or on GitHub give it the code of any fork. */
static bool fail_as_commit(const Address *address, GError **error) {
    return fail(error, FAILURE_INPUT,
                "the URL names one commit, and the ladder follows a branch: submit %s, or the "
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
    if (!submit_check_address(address, error) ||
        !fetch_bot(&submission->request, &fetched, error) ||
        (!*fetched.branch && !fail_as_commit(address, error)))
        return false;
    if (submission->fetched)
        submission->fetched(submission->context);
    return submit_fetched(ledger, lanes, submission, &fetched, registration, error);
}
