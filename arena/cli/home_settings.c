#include "home_settings.h"

#include "commands.h"

static void fill(Invocation *invocation, OptionId option, const char *value) {
    if (value && *value && command_takes(invocation->command, option) &&
        !option_given(invocation, option))
        invocation->values[option] = g_strdupv((char *[]){(char *)value, NULL});
}

/* Opens the ledger before the settings are read. A freshly restored backup holds arena.yaml inside
 * the ledger, and opening the ledger unpacks that file. If opening fails, the command itself
 * reports the error later. */
static void unpack_backup(Invocation *invocation) {
    LazyLedger *lazy = &invocation->ledger;
    g_autoptr(GError) ignored = NULL;
    if ((lazy->access != HOME_LIST || option_given(invocation, OPTION_RERUN)) &&
        home_has_ledger(lazy->home))
        lazy_ledger_open(lazy, &ignored);
}

/* Defaults --sandbox to the sandbox that the home's server last used. There are two exceptions:
 * `shard play` uses the sandbox that its shard names, and `serve` never inherits a weak sandbox. If
 * the ledger does not open, no default is set. That is safe, because no submitted bot can be loaded
 * without the ledger. */
static bool inherit_sandbox(Invocation *invocation, GError **error) {
    const char *command = invocation->command->name;
    if (!command_takes(invocation->command, OPTION_SANDBOX) ||
        option_given(invocation, OPTION_SANDBOX) || g_str_equal(command, "shard play") ||
        !home_has_ledger(invocation->ledger.home))
        return true;
    g_autoptr(GError) ignored = NULL;
    Ledger *ledger = invocation_ledger(invocation, &ignored);
    g_autofree char *sandbox = ledger ? ledger_server_sandbox(ledger) : NULL;
    if (!sandbox || (g_str_equal(command, "serve") && sandbox_strength(sandbox) == STRENGTH_WEAK))
        return !ledger || ledger_ok(ledger, error);
    fill(invocation, OPTION_SANDBOX, sandbox);
    invocation->inherits_sandbox = true;
    return sandbox_check_choice(sandbox, error);
}

bool take_settings(Invocation *invocation, GError **error) {
    const Settings *settings = &invocation->settings;
    unpack_backup(invocation);
    bool fetches = command_takes(invocation->command, OPTION_TOKEN_FILE) &&
                   !option_given(invocation, OPTION_TOKEN_FILE) &&
                   !option_given(invocation, OPTION_CA_FILE);
    if (!settings_read(invocation->ledger.home, fetches, &invocation->settings, error))
        return false;
    g_autoptr(GString) hosts = g_string_new(NULL);
    for (guint i = 0; i < settings->allowed_hosts->len; i++)
        g_string_append_printf(hosts, "%s%s", i ? "," : "",
                               (char *)settings->allowed_hosts->pdata[i]);
    fill(invocation, OPTION_ALLOW_HOST, hosts->str);
    fill(invocation, OPTION_URL, settings->url);
    fill(invocation, OPTION_SANDBOX, settings->sandbox);
    fill(invocation, OPTION_CA_FILE, settings->ca_file);
    fill(invocation, OPTION_TOKEN_FILE, settings->token_file);
    return inherit_sandbox(invocation, error);
}
