#include "play/audit.h"

#include "ledger/bots.h"

static const char *first_difference(Ledger *ledger, const json_t *row, const Replay *replay) {
    Result result = match_row_result(row);
    for (int side = 0; side < SIDES; side++) {
        const Contestant *bot = &replay->bots[side];
        if (g_strcmp0(json_string_value(row_side(row, side, "hash")), bot->source_hash) != 0 ||
            g_strcmp0(json_string_value(row_side(row, side, "name")), bot->name) != 0 ||
            g_strcmp0(json_string_value(row_side(row, side, "llm")), bot->llm) != 0)
            return "bots";
    }
    if (row_integer(row, "seed") != replay->seed)
        return "seed";
    if (row_integer(row, "rule_set") != ledger_find_rules(ledger, &replay->rules))
        return "rules";
    if (row_integer(row, "engine_revision") != replay->rules.revision)
        return "engine revision";
    return result_equal(&result, &replay->result) ? NULL : "result";
}

Finding audit_row(Ledger *ledger, const json_t *row, const Replay *replay) {
    const char *difference = first_difference(ledger, row, replay);
    if (difference)
        return finding_of(FINDING_DIFFERS, -1,
                          "the replay and its row in the ledger disagree on the %s", difference);
    return (Finding){FINDING_SOUND, -1};
}

static Bot *stored_bot(Ledger *ledger, const Contestant *contestant, GError **error) {
    g_autoptr(json_t) row = json_pack("{ss ss ss}", "name", contestant->name, "llm",
                                      contestant->llm, "source_hash", contestant->source_hash);
    return ledger_load_row(ledger, row, error);
}

bool audit_rerun(Ledger *ledger, Sandbox *sandbox, const Replay *replay, Finding *finding,
                 GError **error) {
    g_autoptr(Bot) a = stored_bot(ledger, &replay->bots[0], error);
    g_autoptr(Bot) b = a ? stored_bot(ledger, &replay->bots[1], error) : NULL;
    g_autoptr(PlayedMatch) match =
        b ? play_match(sandbox, &(MatchPlan){{a, b}, &replay->rules, replay->seed}, error) : NULL;
    if (match)
        *finding = replay_compare_actions(replay, match->replay);
    return match || fail_within(error, "cannot run it again: ");
}
