#include "trial.h"

#include "bots/examples.h"
#include "ladder/season.h"
#include "replay/story.h"

/* A trial is long enough for the example bot `rusher` to reach its opponent and strike. Even the
 * slowest bot plays this many ticks in two seconds. */
enum { TRIAL_TICKS = 20 };

static char *first_fault(const Replay *replay) {
    for (int i = 0; i < arrlen(replay->notes); i++) {
        const Note *note = &replay->notes[i];
        if (note->side == 0 && cause_kind(note->cause) == NOTE_FAULT)
            return story_note(note);
    }
    return NULL;
}

bool trial_play(Ledger *ledger, Lanes *lanes, const Bot *bot, Trial *trial, GError **error) {
    Rules rules;
    if (!season_rules(ledger, &rules, error))
        return false;
    rules.max_ticks = MIN(rules.max_ticks, TRIAL_TICKS);
    g_autoptr(Bot) rusher = bot_from_example("rusher");
    g_autoptr(GPtrArray) matches = lanes_play(
        lanes, &(Batch){.plans = &(MatchPlan){.bots = {bot, rusher}, .rules = &rules}, .count = 1},
        error);
    if (!matches || !played_match_check_loaded(matches->pdata[0], 0, error))
        return false;
    const PlayedMatch *match = matches->pdata[0];
    const Result *result = &match->result;
    g_autofree char *fault = first_fault(match->replay);
    if (fault && result->faults[0] >= result->ticks)
        return fail(error, FAILURE_INPUT, "%s faults on every tick: %s", bot->name, fault);
    trial->own_us = match->usage[0].own_us;
    if (result->reason == REASON_FORFEIT && result->winner != WINNER_A)
        trial->forfeit = g_steal_pointer(&fault);
    return true;
}
