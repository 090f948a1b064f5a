/* Proves results: a replay against the engine, against its record, and against the bots themselves.
 */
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
    const char *match; /* as it was named */
    AuditStatus status;
    int tick; /* the first that differs, or -1 */
    const char *message;
} AuditResult;

typedef struct {
    LazyLedger *ledger;
    Sandbox *sandbox; /* to run the ledger's copies of the bots again; or NULL */
    void (*take_result)(void *context, const AuditResult *result);
    void *context;
    gint64 verified, failed, pruned;
} Audit;

/* A replay that cannot be read is a result, unless it is the only one named. The host's failure is
 * an error. */
bool audit_named(Audit *audit, char *const *names, GError **error);
bool audit_all(Audit *audit, ShowProgress show, GError **error);
