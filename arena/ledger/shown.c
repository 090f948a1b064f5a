#include "ledger/shown.h"

#include "ledger/sources.h"
#include "sql.h"

static bool read_names(Ledger *ledger, Identity *shown, Statement statement) {
    static const Column columns[] = {
        COLUMN(Identity, id), COLUMN(Identity, name), COLUMN(Identity, label), {0}};
    g_auto(Rows) rows = rows_begin(ledger, columns, statement);
    return rows_next(&rows, shown);
}

bool ledger_is_retired_entrant(Ledger *ledger, const Identity *who) {
    return sql_run(ledger,
                   SQL("is_retired_entrant", BIND(name, who->name), BIND(hash, who->source_hash)));
}

bool ledger_is_hidden(Ledger *ledger, const Identity *who) {
    g_auto(Identity) live = {0};
    if (who->id)
        return !read_names(ledger, &live, SQL("shown_bot", BIND(id, who->id)));
    return ledger_is_retired_entrant(ledger, who) ||
           sql_run(ledger, SQL("is_only_in_retired_events", BIND(name, who->name),
                               BIND(hash, who->source_hash))) ||
           sql_run(ledger,
                   SQL("has_retired_name", BIND(name, who->name), BIND(hash, who->source_hash)));
}

/* A retired bot's matches count for any active bot with the same code, so they are shown under the
 * active bot's name. */
static void show_twin(Ledger *ledger, MatchSide *side) {
    static const Column columns[] = {COLUMN(Identity, id),
                                     COLUMN(Identity, name),
                                     COLUMN(Identity, label),
                                     COLUMN(Identity, llm),
                                     {0}};
    g_auto(Rows) rows =
        rows_begin(ledger, columns, SQL("shown_for_code", BIND(hash, side->who.source_hash)));
    rows_next(&rows, &side->shown);
    side->muted = true;
}

void ledger_show_side(Ledger *ledger, MatchSide *side) {
    const Identity *who = &side->who;
    side->is_private = ledger_source_visibility(ledger, who->source_hash) != CODE_PUBLIC;
    if (!who->id && !ledger_is_hidden(ledger, who)) {
        side->shown = identity_copy(who);
        side->muted = sql_run(ledger, SQL("has_retired_code", BIND(hash, who->source_hash)));
        return;
    }
    if (who->id && read_names(ledger, &side->shown, SQL("shown_bot", BIND(id, who->id))))
        side->shown.llm = g_strdup(who->llm);
    else
        show_twin(ledger, side);
    side->shown.source_hash = g_strdup(who->source_hash);
}
