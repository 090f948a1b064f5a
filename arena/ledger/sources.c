#include "ledger/sources.h"

#include "replay/rules_json.h"
#include "sql.h"

gint64 ledger_find_source(Ledger *ledger, const char *hash) {
    return sql_run(ledger, SQL("find_source", BIND(hash, hash)));
}

Visibility ledger_source_visibility(Ledger *ledger, const char *hash) {
    return (Visibility)sql_run(ledger, SQL("source_visibility", BIND(hash, hash)));
}

void ledger_reveal_source(Ledger *ledger, const char *hash, Visibility visibility) {
    sql_run(ledger, SQL("reveal_source", BIND(hash, hash), BIND(visibility, visibility)));
}

static gint64 add_source(Ledger *ledger, const Bot *bot) {
    gint64 source = sql_run(ledger, SQL("add_source", BIND(hash, bot->source_hash)));
    for (guint i = 0; i < bot->program->files->len; i++) {
        const SourceFile *file = program_file(bot->program, i);
        sql_run(ledger, SQL("add_source_file", BIND(source, source), BIND(name, file->name),
                            BIND(content, file->content)));
    }
    return source;
}

gint64 ledger_store_source(Ledger *ledger, const Bot *bot) {
    gint64 source = sql_run(ledger, SQL("find_whole_source", BIND(hash, bot->source_hash)));
    source = source ? source : add_source(ledger, bot);
    if (bot->visibility != CODE_PRIVATE)
        ledger_reveal_source(ledger, bot->source_hash, bot->visibility);
    return source;
}

static Program *load_program(Ledger *ledger, const char *hash, GError **error) {
    typedef struct {
        const char *name;
        GBytes *content;
    } File;
    static const Column columns[] = {COLUMN(File, name), COLUMN(File, content), {0}};
    g_autoptr(Program) program = program_new();
    g_auto(Rows) rows = rows_begin(ledger, columns, SQL("source_files", BIND(hash, hash)));
    for (File file; rows_next(&rows, &file); g_bytes_unref(file.content))
        program_add(program, file.name, file.content);
    if (!ledger_ok(ledger, error))
        return NULL;
    g_autofree char *actual = program_hash(program);
    if (g_str_equal(actual, hash))
        return g_steal_pointer(&program);
    return fail_null(error, FAILURE_INPUT,
                     program->files->len ? "the ledger's copy of the source %.12s was altered"
                                         : "the ledger has no source %.12s, or it was erased",
                     hash);
}

Bot *ledger_load_bot(Ledger *ledger, const Identity *who, GError **error) {
    Program *program = load_program(ledger, who->source_hash, error);
    if (!program)
        return NULL;
    Bot *bot = bot_new();
    *bot = (Bot){.name = g_strdup(who->name),
                 .llm = g_strdup(who->llm),
                 .source_hash = g_strdup(who->source_hash),
                 .program = program,
                 .origin = g_strdup(who->name),
                 .id = g_strdup(who->id)};
    return bot;
}

void ledger_time_source(Ledger *ledger, gint64 source, gint64 own_us) {
    sql_run(ledger, SQL("time_source", BIND(source, source), BIND(own_us, own_us)));
}

void ledger_expect_cost(Ledger *ledger, const char *hash, gint64 own_us) {
    sql_run(ledger, SQL("expect_cost", BIND(hash, hash), BIND(own_us, own_us)));
}

gint64 ledger_source_cost(Ledger *ledger, gint64 source) {
    return sql_run(ledger, SQL("source_cost", BIND(source, source)));
}

gint64 ledger_find_rules(Ledger *ledger, const Rules *rules) {
    g_autofree char *text = rules_to_text(rules);
    return sql_run(ledger, SQL("find_rule_set", BIND(json, text)));
}

gint64 ledger_store_rules(Ledger *ledger, const Rules *rules) {
    gint64 rule_set = ledger_find_rules(ledger, rules);
    g_autofree char *text = rule_set ? NULL : rules_to_text(rules);
    return rule_set ? rule_set : sql_run(ledger, SQL("add_rule_set", BIND(json, text)));
}
