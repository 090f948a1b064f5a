#include "run.h"

#include "audit/audit.h"

typedef struct {
    const Invocation *invocation;
    json_t *findings;
} Output;

/* Reports one match's result. With --all, reports only the matches that were not verified. */
static void take_result(void *context, const AuditResult *result) {
    static const char *const statuses[AUDIT_STATUSES] = {"verified", "differs", "other_revision",
                                                         "unchecked"};
    const Output *output = context;
    if (result->status == AUDIT_VERIFIED && option_given(output->invocation, OPTION_ALL))
        return;
    if (option_given(output->invocation, OPTION_JSON))
        items_add(output->findings, "{so ss so so}", "match", text_json(result->match), "status",
                  statuses[result->status], "tick",
                  result->tick < 0 ? json_null() : json_integer(result->tick), "message",
                  text_json(result->message));
    else
        print_safely(stdout, "%s: %s: %s\n", result->match, statuses[result->status],
                     result->message);
}

bool run_verify(Invocation *invocation, GError **error) {
    bool all = option_given(invocation, OPTION_ALL), rerun = option_given(invocation, OPTION_RERUN);
    if (all == (invocation->argument_count > 0))
        return fail(error, FAILURE_USAGE, "name some matches, or give --all");
    invocation->ledger.access = all ? HOME_READ : HOME_LIST;
    if ((all || rerun) && !invocation_ledger(invocation, error))
        return false;
    g_autoptr(Sandbox) sandbox = rerun ? sandbox_open(invocation_sandbox(invocation), error) : NULL;
    g_autoptr(json_t) findings = json_array();
    Audit audit = {.ledger = &invocation->ledger,
                   .sandbox = sandbox,
                   .take_result = take_result,
                   .context = &(Output){.invocation = invocation, .findings = findings}};
    if ((rerun && !sandbox) || !(all ? audit_all(&audit, progress_bar, error)
                                     : audit_named(&audit, invocation->arguments, error)))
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
