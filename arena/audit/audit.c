#include "audit/audit.h"

#include "ledger/archive.h"
#include "ledger/sources.h"
#include "lookup/lookup.h"
#include "play/match.h"
#include "replay/verify.h"

enum { MATCHES_AT_A_TIME = 500 };

static const char *first_difference(Ledger *ledger, const MatchRecord *record,
                                    const Replay *replay) {
    for (int side = 0; side < SIDES; side++) {
        const Identity *recorded = &record->sides[side].who;
        const Contestant *bot = &replay->bots[side];
        if (!g_str_equal(recorded->source_hash, bot->source_hash) ||
            !g_str_equal(recorded->name, bot->name) || !g_str_equal(recorded->llm, bot->llm))
            return "bots";
    }
    if (record->seed != replay->seed)
        return "seed";
    if (record->rule_set != ledger_find_rules(ledger, &replay->rules))
        return "rules";
    if (record->engine_revision != replay->rules.revision)
        return "engine revision";
    return result_equal(&record->result, &replay->result) ? NULL : "result";
}

static Bot *stored_bot(Ledger *ledger, const Contestant *bot, GError **error) {
    return ledger_load_bot(ledger,
                           &(Identity){.name = (char *)bot->name,
                                       .llm = (char *)bot->llm,
                                       .source_hash = (char *)bot->source_hash},
                           error);
}

static bool run_again(const Audit *audit, const Replay *replay, Finding *finding, GError **error) {
    Ledger *ledger = lazy_ledger_open(audit->ledger, error);
    g_autoptr(Bot) a = ledger ? stored_bot(ledger, &replay->bots[0], error) : NULL;
    g_autoptr(Bot) b = a ? stored_bot(ledger, &replay->bots[1], error) : NULL;
    MatchPlan plan = {.bots = {a, b},
                      .rules = &replay->rules,
                      .seed = replay->seed,
                      .random_seeds = replay->random_seeds};
    g_autoptr(PlayedMatch) match = b ? play_match(audit->sandbox, &plan, error) : NULL;
    if (match)
        *finding = replay_compare_actions(replay, match->replay);
    return match || fail_within(error, "cannot run it again: ");
}

/* `record` is NULL if the replay was read from a file and not from the ledger. */
static bool examine(const Audit *audit, const Replay *replay, const MatchRecord *record,
                    Finding *finding, GError **error) {
    *finding = replay_verify(replay);
    const char *difference =
        record ? first_difference(audit->ledger->ledger, record, replay) : NULL;
    if (difference && finding->kind != FINDING_DIFFERS)
        *finding =
            finding_of(FINDING_DIFFERS, -1,
                       "the replay and its row in the ledger disagree on the %s", difference);
    return finding->kind != FINDING_SOUND || !audit->sandbox ||
           run_again(audit, replay, finding, error);
}

static void pass_on(Audit *audit, AuditResult result) {
    audit->verified += result.status == AUDIT_VERIFIED;
    audit->failed += result.status != AUDIT_VERIFIED;
    audit->take_result(audit->context, &result);
}

static bool judge(Audit *audit, const char *name, const Replay *replay, const MatchRecord *record,
                  GError **error) {
    static const AuditStatus statuses[] = {[FINDING_SOUND] = AUDIT_VERIFIED,
                                           [FINDING_DIFFERS] = AUDIT_DIFFERS,
                                           [FINDING_OTHER_REVISION] = AUDIT_OTHER_REVISION};
    Finding finding;
    if (!replay || !examine(audit, replay, record, &finding, error))
        return false;
    const char *sound =
        audit->sandbox
            ? "every tick and the result follow from the actions, and the bots chose them again"
            : "every tick and the result follow from the actions";
    pass_on(audit, (AuditResult){.match = name,
                                 .status = statuses[finding.kind],
                                 .tick = finding.tick,
                                 .message = finding.kind == FINDING_SOUND ? sound : finding.text});
    return true;
}

/* Reports a problem with the replay itself as an AUDIT_UNCHECKED result, and clears the error. If
 * the error is a failure of this machine, returns false and leaves the error set. */
static bool leave_unchecked(Audit *audit, const char *name, GError **problem) {
    if (failure_of(*problem) == FAILURE_HOST)
        return false;
    pass_on(audit, (AuditResult){.match = name,
                                 .status = AUDIT_UNCHECKED,
                                 .tick = -1,
                                 .message = (*problem)->message});
    g_clear_error(problem);
    return true;
}

bool audit_named(Audit *audit, char *const *names, GError **error) {
    for (char *const *name = names; *name; name++) {
        g_autoptr(MatchRecord) record = NULL;
        g_autoptr(Replay) replay = lookup_replay(audit->ledger, *name, &record, error);
        if (!judge(audit, *name, replay, record, error) &&
            (!names[1] || !leave_unchecked(audit, *name, error)))
            return false;
    }
    return true;
}

static bool audit_record(Audit *audit, const MatchRecord *record, GError **error) {
    if (!record->replay) {
        audit->pruned++;
        return true;
    }
    g_autoptr(Replay) replay = archive_read(audit->ledger->ledger, record, error);
    return judge(audit, record->id, replay, record, error) ||
           leave_unchecked(audit, record->id, error);
}

bool audit_all(Audit *audit, ShowProgress show, GError **error) {
    Ledger *ledger = lazy_ledger_open(audit->ledger, error);
    if (!ledger)
        return false;
    Progress progress = progress_begin(show, ledger_count_matches(ledger, &(MatchFilter){0}));
    for (gint64 before = G_MAXINT64, previous = 0; before != previous;) {
        g_autoptr(GPtrArray) records = ledger_list_matches(
            ledger, &(MatchFilter){.before = previous = before}, MATCHES_AT_A_TIME);
        progress_end(&progress);
        for (guint i = 0; i < records->len; i++) {
            const MatchRecord *record = records->pdata[i];
            before = record->number;
            if (!audit_record(audit, record, error))
                return false;
        }
        progress_update(&progress, audit->verified + audit->failed + audit->pruned);
    }
    progress_end(&progress);
    return ledger_ok(ledger, error);
}
