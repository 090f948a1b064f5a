/* submit, bots and retire. */
#include "cli/commands.h"

#include "cli/standings.h"
#include "ladder/submit.h"
#include "support/print.h"
#include "support/stop.h"
#include "support/table.h"
#include "support/text.h"

static void print_submitted(const json_t *bot) {
    const char *status = row_text(bot, "status");
    print_safely(stdout, "%s %s (id %s), by %s\n  %s, branch %s, commit %.10s, version %d\n",
                 g_str_equal(status, "new")       ? "Registered"
                 : g_str_equal(status, "updated") ? "Updated"
                                                  : "No change in the code of",
                 row_text(bot, "name"), row_text(bot, "id"), row_text(bot, "llm"),
                 row_text(bot, "url"), row_text(bot, "branch"), row_text(bot, "commit"),
                 (int)row_integer(bot, "versions"));
    if (g_str_equal(status, "unchanged"))
        puts(row_text(bot, "url")[0] == '/' ? "  Only what is committed counts."
                                            : "  Only what is pushed counts.");
    if (json_is_true(json_object_get(bot, "restored")))
        puts("  It was retired, and is back on the ladder.");
    if (row_text(bot, "same_code_as"))
        printf("  Bot %s has the same code, so the two are one competitor.\n",
               row_text(bot, "same_code_as"));
    const json_t *standing = json_object_get(bot, "standing"), *best = json_object_get(bot, "best");
    if (!standing)
        return;
    if (row_integer(bot, "competitors") < 2) {
        puts("  It has nobody to fight yet: submit another bot.");
        return;
    }
    printf("  %s %d of %d: rating %.0f (%.0f to %.0f), won %.0f, drew %.0f, lost %.0f.\n",
           json_is_true(json_object_get(standing, "provisional")) ? "Provisional rank" : "Rank",
           (int)row_integer(standing, "rank"), (int)row_integer(bot, "competitors"),
           row_number(standing, "rating"), row_number(standing, "low"),
           row_number(standing, "high"), row_number(standing, "wins"),
           row_number(standing, "draws"), row_number(standing, "losses"));
    if (json_array_size(best) > 0) {
        puts("\nIts best matches, for `botarena watch ID`:");
        print_match_list(best);
    }
}

static json_t *submit_one(Invocation *invocation, Lanes *lanes, const Access *access,
                          const char *argument, GError **error) {
    g_auto(Address) address = {0};
    Submission submission = {
        {&address, option_text(invocation, OPTION_BRANCH, NULL), NULL, *access}};
    g_autoptr(json_t) bot = address_parse(argument, &address, error)
                                ? submit_bot(invocation->ledger, lanes, &submission, error)
                                : NULL;
    g_autoptr(GPtrArray) notices = texts_new();
    if (row_text(bot, "warning"))
        warning("%s", row_text(bot, "warning"));
    if (!bot ||
        (!option_given(invocation, OPTION_NO_FIGHT) &&
         !submit_place(invocation->ledger, lanes, bot, &(Placing){.notices = notices}, error)))
        return NULL;
    notify_of_each(notices);
    if (!option_given(invocation, OPTION_JSON))
        print_submitted(bot);
    return g_steal_pointer(&bot);
}

bool run_submit(Invocation *invocation, GError **error) {
    Access access;
    if (!invocation_access(invocation, &access, error) || !invocation_ledger(invocation, error))
        return false;
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    g_autoptr(json_t) bots = json_array();
    g_autoptr(GPtrArray) problems = texts_new();
    Failure worst = FAILURE_INPUT;
    for (int i = 0; i < invocation->argument_count && !stop_requested(); i++) {
        g_autoptr(GError) problem = NULL;
        json_array_append_new(
            bots, submit_one(invocation, lanes, &access, invocation->arguments[i], &problem));
        if (problem && invocation->argument_count == 1) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return false;
        }
        if (problem) {
            worst = MAX(worst, failure_of(problem));
            texts_add(problems, "%s", problem->message);
        }
    }
    warn_of_each(problems);
    print_json(invocation, json_pack("{sO so}", "bots", bots, "problems", texts_json(problems)));
    return problems->len == 0 || fail(error, worst, "%u of %d submissions failed", problems->len,
                                      invocation->argument_count);
}

static void print_bots(const json_t *bots) {
    g_autoptr(Table) table = table_new("id\tname\tmodel\trepository\tbranch\tcommit\t>versions\t");
    for (size_t i = 0; i < json_array_size(bots); i++) {
        const json_t *bot = json_array_get(bots, i);
        static const char *const columns[] = {"id", "name", "llm", "url", "branch"};
        for (size_t column = 0; column < G_N_ELEMENTS(columns); column++)
            table_add(table, "%s", row_text(bot, columns[column]));
        table_add(table, "%.10s", row_text(bot, "commit"));
        table_add(table, "%d", (int)row_integer(bot, "versions"));
        if (json_is_true(json_object_get(bot, "retired")))
            table_add(table, "retired");
        else
            table_add(table, "%s%s", row_text(bot, "same_code_as") ? "same code as " : "",
                      row_text(bot, "same_code_as") ? row_text(bot, "same_code_as") : "");
    }
    if (json_array_size(bots) == 0)
        puts("No bots yet. Add one: botarena submit https://github.com/OWNER/REPOSITORY");
    else
        table_print(table);
}

bool run_bots(Invocation *invocation, GError **error) {
    Ledger *ledger = invocation_ledger(invocation, error);
    g_autoptr(json_t) rows = ledger ? ledger_list_bots(ledger) : NULL;
    if (!ledger || !ledger_ok(ledger, error))
        return false;
    g_autoptr(json_t) bots = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_array_append_new(bots, bot_row_json(json_array_get(rows, i)));
    if (!print_json(invocation, json_pack("{sO}", "bots", bots)))
        print_bots(bots);
    return true;
}

static json_t *find_to_retire(Invocation *invocation, GError **error) {
    g_autoptr(json_t) bots = json_array();
    for (int i = 0; i < invocation->argument_count; i++) {
        g_autoptr(json_t) row = invocation_submitted(invocation, invocation->arguments[i], error);
        if (!row)
            return NULL;
        json_array_append_new(bots, row_pick(row, "id name"));
    }
    return g_steal_pointer(&bots);
}

/* An owner with no bots may be barred in advance, so a typing mistake cannot be an error. */
static void suggest_owner(Ledger *ledger, const char *owner) {
    g_autoptr(json_t) bots = ledger_list_bots(ledger);
    g_autofree const char **owners = g_new(const char *, json_array_size(bots));
    for (size_t i = 0; i < json_array_size(bots); i++)
        owners[i] = row_text(json_array_get(bots, i), "owner");
    g_autofree char *suggestion = text_suggestion(owner, owners, (int)json_array_size(bots));
    print_safely(stderr, "notice: no bot here belongs to %s.%s\n", owner, suggestion);
}

bool run_retire(Invocation *invocation, GError **error) {
    const char *owner = option_text(invocation, OPTION_OWNER, NULL);
    bool retired = !option_given(invocation, OPTION_UNDO);
    if (!owner && invocation->argument_count == 0)
        return fail(error, FAILURE_USAGE, "name a bot, or give --owner NAME");
    if (owner && retired) /* who may be barred before the arena opens */
        invocation->access = HOME_ADD;
    Ledger *ledger = invocation_ledger(invocation, error);
    g_autoptr(json_t) bots = ledger ? find_to_retire(invocation, error) : NULL;
    if (!bots)
        return false;
    ledger_begin(ledger);
    for (size_t i = 0; i < json_array_size(bots); i++)
        ledger_retire_bot(ledger, row_text(json_array_get(bots, i), "id"), retired);
    g_autoptr(json_t) owned = owner ? ledger_retire_owner(ledger, owner, retired) : NULL;
    json_array_extend(bots, owned);
    if (!ledger_commit(ledger, error))
        return false;
    if (owner && json_array_size(owned) == 0)
        suggest_owner(ledger, owner);
    if (print_json(invocation, json_pack("{sO}", retired ? "retired" : "restored", bots)))
        return true;
    for (size_t i = 0; i < json_array_size(bots); i++)
        print_safely(stdout, "%s %s (id %s).\n", retired ? "Retired" : "Restored",
                     row_text(json_array_get(bots, i), "name"),
                     row_text(json_array_get(bots, i), "id"));
    if (owner)
        print_safely(stdout, "The owner %s, who has %zu bot%s here, may %s submit from the web.\n",
                     owner, json_array_size(owned), plural((gint64)json_array_size(owned)),
                     retired ? "no longer" : "again");
    return true;
}
