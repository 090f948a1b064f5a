#include "cli/commands.h"

#include "ledger/archive.h"
#include "play/audit.h"
#include "support/progress.h"
#include "support/text.h"

enum { ROWS_AT_A_TIME = 500 };

typedef struct {
    Invocation *invocation;
    Sandbox *sandbox; /* for --rerun */
    json_t *findings; /* with --all, only those that are not sound */
    gint64 verified, failed, pruned;
} Audit;

static void note_finding(Audit *audit, const char *match, const char *status, int tick,
                         const char *text) {
    bool sound = g_str_equal(status, "verified");
    audit->verified += sound;
    audit->failed += !sound;
    if (sound && option_given(audit->invocation, OPTION_ALL))
        return;
    if (option_given(audit->invocation, OPTION_JSON))
        json_array_append_new(audit->findings,
                              json_pack("{so ss so so}", "match", text_json(match), "status",
                                        status, "tick", tick < 0 ? json_null() : json_integer(tick),
                                        "message", text_json(text)));
    else
        print_safely(stdout, "%s: %s: %s\n", match, status, text);
}

/* The replay is NULL if `problem` says why it could not be read. Only the host's failure is an
 * error. */
static bool judge(Audit *audit, const char *match, const Replay *replay, const json_t *row,
                  GError **problem) {
    static const char *const statuses[] = {"verified", "differs", "other_revision"};
    Finding finding = replay ? replay_verify(replay) : (Finding){FINDING_DIFFERS};
    Finding of_row = replay && row ? audit_row(audit->invocation->ledger, row, replay) : finding;
    if (finding.kind != FINDING_DIFFERS && of_row.kind == FINDING_DIFFERS)
        finding = of_row;
    if (finding.kind == FINDING_SOUND && audit->sandbox)
        audit_rerun(audit->invocation->ledger, audit->sandbox, replay, &finding, problem);
    if (*problem &&
        (failure_of(*problem) == FAILURE_HOST || audit->invocation->argument_count == 1))
        return false;
    const char *sound =
        audit->sandbox
            ? "every tick and the result follow from the actions, and the bots chose them again"
            : "every tick and the result follow from the actions";
    if (*problem)
        note_finding(audit, match, "unchecked", -1, (*problem)->message);
    else
        note_finding(audit, match, statuses[finding.kind], finding.tick,
                     finding.kind == FINDING_SOUND ? sound : finding.text);
    g_clear_error(problem);
    return true;
}

static bool verify_row(Audit *audit, const json_t *row, GError **error) {
    if (!row_text(row, "replay")) {
        audit->pruned++;
        return true;
    }
    g_autoptr(Replay) replay = archive_read(audit->invocation->ledger, row, error);
    return judge(audit, row_text(row, "id"), replay, row, error);
}

static bool verify_all(Audit *audit, GError **error) {
    Ledger *ledger = audit->invocation->ledger;
    Progress progress = progress_begin(true, ledger_count_matches(ledger, NULL));
    for (gint64 before = G_MAXINT64, previous = 0; before != previous;) {
        g_autoptr(json_t) rows =
            ledger_list_matches(ledger, NULL, previous = before, ROWS_AT_A_TIME);
        progress_end(&progress);
        for (size_t i = 0; i < json_array_size(rows); i++) {
            before = row_integer(json_array_get(rows, i), "number");
            if (!verify_row(audit, json_array_get(rows, i), error))
                return false;
        }
        progress_update(&progress, audit->verified + audit->failed + audit->pruned);
    }
    progress_end(&progress);
    return ledger_ok(ledger, error);
}

static bool verify_named(Audit *audit, GError **error) {
    for (char **argument = audit->invocation->arguments; *argument; argument++) {
        g_autoptr(json_t) row = NULL;
        g_autoptr(Replay) replay = invocation_replay(audit->invocation, *argument, &row, error);
        if (!judge(audit, *argument, replay, row, error))
            return false;
    }
    return true;
}

bool run_verify(Invocation *invocation, GError **error) {
    bool all = option_given(invocation, OPTION_ALL), rerun = option_given(invocation, OPTION_RERUN);
    if (all == (invocation->argument_count > 0))
        return fail(error, FAILURE_USAGE, "name some matches, or give --all");
    invocation->access = all ? HOME_READ : HOME_LIST;
    if ((all || rerun) && !invocation_ledger(invocation, error))
        return false;
    g_autoptr(Sandbox) sandbox = rerun ? sandbox_open(invocation_sandbox(invocation), error) : NULL;
    g_autoptr(json_t) findings = json_array();
    Audit audit = {invocation, sandbox, findings};
    if ((rerun && !sandbox) || !(all ? verify_all : verify_named)(&audit, error))
        return false;
    if (!print_json(invocation, json_pack("{sI sI sI sO}", "verified", (json_int_t)audit.verified,
                                          "failed", (json_int_t)audit.failed, "pruned",
                                          (json_int_t)audit.pruned, "findings", findings)) &&
        all)
        printf("%" G_GINT64_FORMAT " verified, %" G_GINT64_FORMAT " not, %" G_GINT64_FORMAT
               " pruned.\n",
               audit.verified, audit.failed, audit.pruned);
    return audit.failed == 0 ||
           fail(error, FAILURE_INPUT, "%" G_GINT64_FORMAT " replay%s could not be verified",
                audit.failed, plural(audit.failed));
}
