/* What a BOT argument names. */
#include "cli/invocation.h"

#include "ledger/bots.h"
#include "support/text.h"

#include <string.h>

static json_t *only_one(json_t *rows, const char *argument, GError **error) {
    size_t count = json_array_size(rows);
    /* Retired bots come last, and do not make an active one's name ambiguous. */
    if (count <= 1 || (!row_integer(json_array_get(rows, 0), "retired") &&
                       row_integer(json_array_get(rows, 1), "retired")))
        return json_incref(json_array_get(rows, 0));
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(rows, i);
        g_string_append_printf(list, "\n  %s  %s  %s (%s)", row_text(row, "id"),
                               row_text(row, "name"), row_text(row, "url"),
                               row_text(row, "branch"));
    }
    failure_set(error, FAILURE_INPUT, "'%s' is ambiguous: give one of these ids%s", argument,
                list->str);
    return NULL;
}

/* By id, or by a label such as "Twin #1f0c22ab". */
static json_t *find_by_id(Ledger *ledger, const char *argument) {
    const char *mark = strrchr(argument, '#');
    g_autoptr(json_t) row = ledger_find_bot(ledger, mark ? mark + 1 : argument);
    /* A bot may put another's id in its own name. */
    g_autofree char *label =
        row ? g_strconcat(row_text(row, "name"), " #", row_text(row, "id"), NULL) : NULL;
    return !mark || mark == argument || g_strcmp0(label, argument) == 0 ? g_steal_pointer(&row)
                                                                        : NULL;
}

static json_t *find_by_address(Ledger *ledger, const char *argument, GError **error) {
    g_auto(Address) address = {0};
    if (!address_parse(argument, &address, NULL))
        return NULL;
    if (address.tail && address.tail_names_file && strrchr(address.tail, '/'))
        *strrchr(address.tail, '/') = '\0';
    if (address.tail)
        return ledger_find_bot_at(ledger, address.repository, address.tail);
    g_autoptr(json_t) rows = ledger_bots_of_repository(ledger, address.repository);
    return only_one(rows, argument, error);
}

static void fail_unknown(Ledger *ledger, const char *argument, bool any_kind, GError **error) {
    g_autoptr(GPtrArray) names = any_kind ? example_names() : texts_new();
    g_autoptr(json_t) rows = ledger_list_bots(ledger);
    for (size_t i = 0; i < json_array_size(rows); i++)
        g_ptr_array_add(names, g_strdup(row_text(json_array_get(rows, i), "name")));
    g_autofree char *suggestion =
        text_suggestion(argument, (const char *const *)names->pdata, (int)names->len);
    if (ledger_ok(ledger, error))
        failure_set(error, FAILURE_INPUT, "there is no %ssubmitted bot named '%s'.%s",
                    any_kind ? "file, folder, example or " : "", argument, suggestion);
}

static json_t *find_by_name(Ledger *ledger, const char *argument, bool any_kind, GError **error) {
    g_autoptr(json_t) rows = ledger_bots_named(ledger, argument);
    if (json_array_size(rows) == 0)
        fail_unknown(ledger, argument, any_kind, error);
    return only_one(rows, argument, error);
}

json_t *invocation_submitted(Invocation *invocation, const char *argument, GError **error) {
    Ledger *ledger = invocation_ledger(invocation, error);
    json_t *row = ledger ? find_by_id(ledger, argument) : NULL;
    if (ledger && !row)
        row = find_by_address(ledger, argument, error);
    return row || *error ? row : find_by_name(ledger, argument, false, error);
}

static Bot *fetch(Invocation *invocation, const char *place, const char *revision, GError **error) {
    g_auto(Address) address = {0};
    g_auto(Fetched) fetched = {0};
    FetchRequest request = {&address, NULL, revision};
    return invocation_access(invocation, &request.access, error) &&
                   address_parse(place, &address, error) && fetch_bot(&request, &fetched, error)
               ? g_steal_pointer(&fetched.bot)
               : NULL;
}

/* The folder of DIR@REV. A revision may itself hold an @, as in HEAD@{1}. */
static char *folder_at_revision(const char *argument) {
    for (const char *mark = strchr(argument, '@'); mark; mark = strchr(mark + 1, '@')) {
        g_autofree char *folder = g_strndup(argument, (gsize)(mark - argument));
        if (mark[1] && g_file_test(folder, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static Bot *named_bot(Invocation *invocation, const char *argument, GError **error) {
    /* No example's name can be an id, so the examples need no ledger. */
    bool marked = g_str_has_prefix(argument, EXAMPLE_SCHEME);
    Bot *example = bot_from_example(argument + (marked ? strlen(EXAMPLE_SCHEME) : 0));
    Ledger *ledger = example ? NULL : invocation_ledger(invocation, error);
    if (!ledger)
        return example;
    g_autoptr(json_t) row = find_by_id(ledger, argument);
    g_autoptr(json_t) named = ledger_bots_named(ledger, argument);
    bool like_a_path = g_str_has_suffix(argument, ".py") || strchr(argument, '/') ||
                       g_file_test(argument, G_FILE_TEST_EXISTS);
    if (!row && json_array_size(named) == 0 && like_a_path)
        return bot_from_path(argument, error);
    row = row ? row : find_by_name(ledger, argument, true, error);
    return row ? ledger_load_row(ledger, row, error) : NULL;
}

Bot *invocation_bot(Invocation *invocation, const char *argument, GError **error) {
    if (g_file_test(argument, G_FILE_TEST_IS_DIR) ||
        (g_str_has_suffix(argument, ".py") && g_file_test(argument, G_FILE_TEST_EXISTS)))
        return bot_from_path(argument, error);
    g_autofree char *folder = folder_at_revision(argument);
    if (folder)
        return fetch(invocation, folder, argument + strlen(folder) + 1, error);
    /* The test for a URL compiles patterns, which a plain name can do without. */
    if (strpbrk(argument, "/:") && address_is_url(argument))
        return fetch(invocation, argument, NULL, error);
    return named_bot(invocation, argument, error);
}
