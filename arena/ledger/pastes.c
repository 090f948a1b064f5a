#include "ledger/pastes.h"

#include "ledger/bots.h"
#include "sql.h"

Paste *ledger_find_paste(Ledger *ledger, const char *job_id) {
    static const Column columns[] = {COLUMN(Paste, code),     COLUMN(Paste, name),
                                     COLUMN(Paste, llm),      COLUMN(Paste, prompt),
                                     COLUMN(Paste, key_hash), {0}};
    return sql_first(
        ledger,
        &(RowType){.columns = columns, .size = sizeof(Paste), .free = (GDestroyNotify)paste_free},
        SQL("find_paste", BIND(job, job_id)));
}

SubmittedBot *ledger_bot_of_key(Ledger *ledger, const char *key) {
    g_autofree char *hash = key_hash(key);
    g_autoptr(GPtrArray) ids = sql_texts(ledger, SQL("bot_of_key", BIND(key_hash, hash)));
    return ids->len > 0 ? ledger_find_bot(ledger, ids->pdata[0]) : NULL;
}

char *ledger_job_of_key(Ledger *ledger, const char *key) {
    g_autofree char *hash = key_hash(key);
    return sql_text(ledger, SQL("job_of_key", BIND(key_hash, hash)));
}

GPtrArray *ledger_bots_to_erase(Ledger *ledger) {
    return sql_texts(ledger, SQL("bots_to_erase"));
}

void ledger_add_paste(Ledger *ledger, const char *job_id, const Paste *paste) {
    sql_run(ledger, SQL("add_paste", BIND(job, job_id), BIND(code, paste->code),
                        BIND(name, paste->name), BIND(llm, paste->llm), BIND(prompt, paste->prompt),
                        BIND(key_hash, paste->key_hash)));
}

void ledger_drop_pastes(Ledger *ledger, const char *bot_id) {
    sql_run(ledger, SQL("drop_pastes_of_bot", BIND(id, bot_id)));
}

void ledger_set_key(Ledger *ledger, const char *bot_id, const char *key_hash) {
    sql_run(ledger, SQL("set_key", BIND(id, bot_id), BIND(key_hash, key_hash)));
}

void ledger_ask_to_erase(Ledger *ledger, const char *bot_id) {
    sql_run(ledger, SQL("ask_to_erase", BIND(id, bot_id)));
}
