#include "cli/invocation.h"

#include "ledger/archive.h"
#include "support/text.h"

#include <string.h>

void invocation_clear(Invocation *invocation) {
    g_strfreev(invocation->arguments);
    for (int id = 0; id < OPTION_COUNT; id++)
        g_strfreev(invocation->values[id]);
    g_clear_pointer(&invocation->ledger, ledger_close);
}

bool option_given(const Invocation *invocation, OptionId option) {
    return invocation->switches[option] || invocation->values[option];
}

const char *option_text(const Invocation *invocation, OptionId option, const char *otherwise) {
    char **values = invocation->values[option];
    return values ? values[g_strv_length(values) - 1] : otherwise;
}

gint64 option_number(const Invocation *invocation, OptionId option, gint64 otherwise) {
    const char *text = option_text(invocation, option, NULL);
    return text ? g_ascii_strtoll(text, NULL, 10) : otherwise;
}

Ledger *invocation_ledger(Invocation *invocation, GError **error) {
    if (!invocation->ledger) {
        g_autofree char *home = home_choose(option_text(invocation, OPTION_HOME, NULL));
        invocation->ledger = ledger_open(home, error);
    }
    return invocation->ledger;
}

bool invocation_rules(const Invocation *invocation, Rules *rules, GError **error) {
    const char *path = option_text(invocation, OPTION_RULES, NULL);
    *rules = rules_standard();
    return !path || rules_read_file(path, rules, error);
}

const char *invocation_sandbox(const Invocation *invocation) {
    return option_text(invocation, OPTION_SANDBOX, "auto");
}

Replay *invocation_replay(Invocation *invocation, const char *argument, json_t **row,
                          GError **error) {
    if (strpbrk(argument, "./") || g_file_test(argument, G_FILE_TEST_IS_REGULAR))
        return replay_read_file(argument, error);
    Ledger *ledger = invocation_ledger(invocation, error);
    g_autoptr(json_t) found = ledger ? ledger_find_match(ledger, argument, error) : NULL;
    if (row)
        *row = json_incref(found);
    return found ? archive_read(ledger, found, error) : NULL;
}

bool print_json(Invocation *invocation, json_t *object) {
    if (option_given(invocation, OPTION_JSON)) {
        json_dumpf(object, stdout, JSON_ENSURE_ASCII);
        putchar('\n');
        invocation->printed_json = true;
    }
    json_decref(object);
    return invocation->printed_json;
}

void print_safely(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(text);
    fputs(printable, stream);
}
