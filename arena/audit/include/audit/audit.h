/* This folder verifies the results of matches. An audit checks a replay against the engine and
 * against the match's record in the ledger. Given a sandbox, it also runs the bots again and checks
 * that they choose the same actions. */
#pragma once

#include "ledger/open.h"
#include "sandbox/sandbox.h"
#include "support/progress.h"

typedef enum {
    AUDIT_VERIFIED,
    AUDIT_DIFFERS,
    AUDIT_OTHER_REVISION,
    AUDIT_UNCHECKED,
    AUDIT_STATUSES
} AuditStatus;

typedef struct {
    const char *match; /* the name that the caller gave, or the match's id */
    AuditStatus status;
    int tick; /* the first tick that differs, or -1 */
    const char *message;
} AuditResult;

typedef struct {
    LazyLedger *ledger;
    Sandbox *sandbox; /* if not NULL, the ledger's copies of the bots are run again in it */
    void (*take_result)(void *context, const AuditResult *result);
    void *context;
    gint64 verified, failed, pruned;
} Audit;

/* Audits the replays in `names`. An unreadable replay is reported as AUDIT_UNCHECKED, but is an
 * error if it is the only replay named. A failure of this machine is always an error. */
bool audit_named(Audit *audit, char *const *names, GError **error);
bool audit_all(Audit *audit, ShowProgress show, GError **error);
