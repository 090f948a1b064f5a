#include "ladder/admit.h"

#include "ledger/pastes.h"
#include "ledger/sources.h"
#include "trial.h"

/* Returns the registered bot of the candidate's branch, or NULL. If the default branch was renamed,
 * returns the bot that was registered under the old name. */
static SubmittedBot *find_known(Ledger *ledger, const Candidate *candidate) {
    const BotOrigin *origin = &candidate->origin;
    SubmittedBot *known = ledger_find_bot_at(ledger, origin->repository, origin->branch);
    if (known || !candidate->on_default_branch || !candidate->branches || !*candidate->branches)
        return known;
    g_autoptr(GPtrArray) bots = ledger_bots_of_repository(ledger, origin->repository);
    for (guint i = 0; i < bots->len; i++) {
        const SubmittedBot *bot = bots->pdata[i];
        if (bot->on_default_branch &&
            !g_strv_contains((const char **)candidate->branches, bot->branch))
            return g_ptr_array_steal_index(bots, i);
    }
    return NULL;
}

/* Fails if the owner has reached the limit on bots from the web. A bot on a default branch is
 * limited only by the owner's other bots on default branches. Anyone may submit any branch, so a
 * stranger could otherwise fill the limit with the owner's side branches. */
static bool check_room(Ledger *ledger, const Candidate *candidate, GError **error) {
    const char *owner = candidate->origin.owner;
    if (ledger_count_web_bots(ledger, owner, candidate->on_default_branch) <
        candidate->most_bots_of_owner)
        return true;
    if (!*owner)
        return fail(error, FAILURE_INPUT, "this arena has its limit of %d pasted bots",
                    candidate->most_bots_of_owner);
    return fail(error, FAILURE_INPUT,
                "%s already has the limit of %d ranked bots. Push to one of those bots, or make "
                "room: add `withdrawn: true` to one bot's bot.yaml, and submit that bot again",
                owner, candidate->most_bots_of_owner);
}

static bool check_code_not_retired(Ledger *ledger, const Candidate *candidate,
                                   const SubmittedBot *known, GError **error) {
    g_autoptr(SubmittedBot) holder =
        candidate->bot ? ledger_retired_holder(ledger, candidate->bot->source_hash,
                                               known ? known->who.id : NULL)
                       : NULL;
    /* An erased bot cannot be restored, so the operator may submit its code as a new bot. */
    if (holder && candidate->submitter == SUBMITTER_OPERATOR)
        return holder->erased || fail(error, FAILURE_INPUT,
                                      "%s has the code of a retired bot: `botarena retire --undo "
                                      "%s` restores that bot",
                                      candidate->origin.url, holder->who.id);
    return !holder ||
           fail(error, FAILURE_INPUT,
                "the operator has retired this code, so it cannot enter under another name");
}

static bool check_admitted(Ledger *ledger, const Candidate *candidate, const SubmittedBot *known,
                           GError **error) {
    const BotOrigin *origin = &candidate->origin;
    if (candidate->submitter == SUBMITTER_OPERATOR &&
        ledger_is_barred(ledger, origin->owner, NULL, NULL))
        return fail(
            error, FAILURE_INPUT,
            "the owner of %s is retired: `botarena retire --undo --owner %s` restores the owner",
            origin->url, origin->owner);
    if (!check_code_not_retired(ledger, candidate, known, error))
        return false;
    if ((candidate->submitter == SUBMITTER_WEB || candidate->submitter == SUBMITTER_ROSTER) &&
        ledger_is_barred(ledger, origin->owner, origin->repository, origin->branch))
        return fail(error, FAILURE_INPUT, "the operator has retired this bot or its owner");
    return candidate->submitter != SUBMITTER_WEB || (known && !known->withdrawn) ||
           !candidate->bot || check_room(ledger, candidate, error);
}

static SubmittedBot *put_bot(Ledger *ledger, const Candidate *candidate, const Trial *trial) {
    SubmittedBot *bot = ledger_put_bot(ledger, &candidate->origin, candidate->bot);
    if (!bot)
        return NULL;
    ledger_set_branch(ledger, bot->who.id, candidate->origin.branch, candidate->on_default_branch);
    if (candidate->submitter == SUBMITTER_OPERATOR)
        ledger_retire_bot(ledger, bot->who.id, false);
    if (candidate->adopted)
        ledger_adopt_bot(ledger, bot->who.id);
    if (candidate->key_hash)
        ledger_set_key(ledger, bot->who.id, candidate->key_hash);
    if (trial)
        ledger_time_source(ledger, bot->source, trial->own_us);
    return bot;
}

/* Fails if the bot was withdrawn, dropped from the roster or given a new key while this submission
 * was under way. */
static bool check_not_cancelled(Ledger *ledger, const Candidate *candidate,
                                const SubmittedBot *before, const SubmittedBot *now,
                                GError **error) {
    g_autoptr(Paste) paste =
        candidate->paste_job ? ledger_find_paste(ledger, candidate->paste_job) : NULL;
    bool has_left = before && now && !before->withdrawn && now->withdrawn && !candidate->withdrawn;
    bool was_dropped = now && now->dropped && candidate->submitter == SUBMITTER_REFRESH;
    if (has_left || was_dropped || (candidate->paste_job && !paste))
        return ledger_ok(ledger, error) && fail(error, FAILURE_INPUT, SAYS_CANCELLED);
    return true;
}

/* `before` is the bot as it was before the trial, or NULL. */
static SubmittedBot *register_bot(Ledger *ledger, const Candidate *candidate,
                                  const SubmittedBot *before, const Trial *trial, GError **error) {
    ledger_begin(ledger);
    /* Check again, because the operator or another submission may have changed the ledger during
     * the trial. */
    g_autoptr(SubmittedBot) known = find_known(ledger, candidate);
    if (!check_not_cancelled(ledger, candidate, before, known, error) ||
        !check_admitted(ledger, candidate, known, error)) {
        ledger_commit(ledger, NULL);
        return NULL;
    }
    if (known)
        ledger_set_branch(ledger, known->who.id, candidate->origin.branch,
                          candidate->on_default_branch);
    if (known && candidate->withdrawn)
        ledger_withdraw_bot(ledger, known->who.id, candidate->origin.commit);
    g_autoptr(SubmittedBot) put =
        candidate->bot ? put_bot(ledger, candidate, trial) : g_steal_pointer(&known);
    if (put && candidate->submitter == SUBMITTER_ROSTER)
        ledger_mark_listed(ledger, put->who.id);
    g_autoptr(SubmittedBot) bot = put ? ledger_find_bot(ledger, put->who.id) : NULL;
    return ledger_commit(ledger, error) ? g_steal_pointer(&bot) : NULL;
}

static CodeChange change_of(const Candidate *candidate, const SubmittedBot *known) {
    if (candidate->withdrawn)
        return CODE_WITHDRAWN;
    if (!known)
        return CODE_NEW;
    return candidate->bot && !g_str_equal(known->who.source_hash, candidate->bot->source_hash)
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
            "%s forfeited its trial match, and will lose its matches in the same way: %s",
            bot->name, trial->forfeit);
    return bot ? bot_warning(bot) : NULL;
}

bool admit_bot(Ledger *ledger, Lanes *lanes, const Candidate *candidate, Registration *registration,
               GError **error) {
    const Bot *bot = candidate->bot;
    if (bot && bot->undeclared)
        return fail(error, FAILURE_INPUT, "%s: %s", bot->origin, bot->undeclared);
    g_autoptr(SubmittedBot) known = find_known(ledger, candidate);
    if (!bot && !known)
        return ledger_ok(ledger, error) &&
               fail(
                   error, FAILURE_INPUT,
                   "%s: bot.yaml has `withdrawn: true`, and the bot is not on the ladder. To enter "
                   "it, remove that line",
                   candidate->origin.url);
    CodeChange change = change_of(candidate, known);
    bool tried = bot && change != CODE_UNCHANGED;
    g_auto(Trial) trial = {0};
    if (!check_admitted(ledger, candidate, known, error) ||
        (tried && !trial_play(ledger, lanes, bot, &trial, error)))
        return false;
    if (bot && trial.forfeit && known)
        return fail(error, FAILURE_INPUT,
                    "%s forfeited its trial match, so it does not replace the previous version: %s",
                    bot->name, trial.forfeit);
    *registration =
        (Registration){.bot = register_bot(ledger, candidate, known, tried ? &trial : NULL, error),
                       .change = change,
                       .restored = bot && known && known->retired,
                       .warning = warning_of(bot, &trial),
                       .manifest_changed = is_described_anew(bot, known)};
    return registration->bot != NULL;
}

void registration_clear(Registration *registration) {
    g_clear_pointer(&registration->bot, submitted_bot_free);
    g_clear_pointer(&registration->warning, g_free);
}
