/* botarena-serve is botarena linked with libmicrohttpd. It is a separate executable because loading
 * libmicrohttpd's TLS library would slow the start of every other command. */
#include "cli/main.h"

#include "bots/manifest.h"
#include "ladder/demo.h"
#include "pages/browser_files.h"
#include "server/serve.h"
#include "support/stop.h"

static void announce(void *context, const char *url) {
    /* Print 127.0.0.1 in place of 0.0.0.0. Servers in containers often listen on that wildcard
     * address, but browsers refuse to open it. */
    g_autoptr(GString) clickable = g_string_new(url);
    bool is_everywhere = g_string_replace(clickable, "//0.0.0.0:", "//127.0.0.1:", 1) > 0;
    if (!print_json(context, json_pack("{so}", "url", text_json(url))))
        print_safely(stdout, "The arena is at %s%s (Ctrl-C stops it).\n", clickable->str,
                     is_everywhere ? " and this machine's other addresses" : "");
    fflush(stdout);
}

static char **allowed_hosts(const Invocation *invocation) {
    char **given = invocation->values[OPTION_ALLOW_HOST];
    g_autofree char *joined = given ? g_strjoinv(",", given) : g_strdup("github.com");
    g_autofree char *folded = g_ascii_strdown(joined, -1);
    return g_strsplit(folded, ",", -1);
}

/* Treats "auto" as "native". The server runs strangers' code, so it must not fall back to a weaker
 * sandbox unless the operator names that sandbox. */
static const char *sandbox_of(const Invocation *invocation) {
    return g_str_equal(invocation_sandbox(invocation), "auto") ? "native"
                                                               : invocation_sandbox(invocation);
}

static bool fill_with_examples(void *context, GError **error) {
    const Invocation *invocation = context;
    if (!option_given(invocation, OPTION_DEMO))
        return true;
    g_autoptr(Lanes) lanes = invocation_lanes_in(invocation, sandbox_of(invocation));
    g_autoptr(GPtrArray) notices = texts_new();
    Rules rules;
    bool filled = invocation_rules(invocation, &rules, error) &&
                  demo_fill(invocation->ledger.ledger, lanes,
                            option_given(invocation, OPTION_RULES) ? &rules : NULL, notices, error);
    notify_of_each(notices);
    return filled;
}

/* --closed turns off tries that run on the server, to save its CPU. Tries that run in the visitor's
 * browser cost the server no CPU, so they stay on. */
static TryMode try_mode_of(const Invocation *invocation) {
    TryMode mode = invocation->settings.try_mode;
    return option_given(invocation, OPTION_NO_TRY) ||
                   (mode == TRIES_ON_SERVER && option_given(invocation, OPTION_CLOSED))
               ? TRIES_OFF
               : mode;
}

static void choose_entries(const Invocation *invocation, ServerSettings *settings) {
    const Settings *chosen = &invocation->settings;
    bool is_open = !option_given(invocation, OPTION_CLOSED),
         has_chosen = chosen->takes_repositories || chosen->takes_pastes;
    settings->takes_repositories = is_open && (chosen->takes_repositories || !has_chosen);
    settings->takes_pastes =
        is_open && (has_chosen ? chosen->takes_pastes : option_given(invocation, OPTION_DEMO));
}

static bool serve(Invocation *invocation, GError **error) {
    if (option_given(invocation, OPTION_RULES) && !option_given(invocation, OPTION_DEMO))
        return fail(error, FAILURE_USAGE,
                    "serve takes --rules only with --demo. To change an arena's rules: botarena "
                    "tournament --new-season --rules hill");
    g_auto(GStrv) hosts = allowed_hosts(invocation);
    g_autofree char *base_url = option_base_url(invocation, error);
    Lookup lookup;
    TryLimits try_limits = {.seconds = 7 * 86400, .bytes = 500 << 20};
    if (!base_url || !option_amount(invocation, OPTION_TRY_AGE, &try_limits.seconds, error) ||
        !option_amount(invocation, OPTION_TRY_DISK, &try_limits.bytes, error) ||
        (try_mode_of(invocation) == TRIES_IN_BROWSER && !browser_files_check(error)) ||
        !invocation_lookup(invocation, &lookup, error) || !invocation_ledger(invocation, error))
        return false;
    g_autofree char *consent_host =
        invocation->settings.consent ? manifest_arena_of(base_url) : NULL;
    if (consent_host && !*consent_host)
        return fail(error, FAILURE_USAGE,
                    "`consent: true` needs the arena's address, whose host each bot.yaml must "
                    "list: add `url:` to " SETTINGS_FILE);
    lookup.access.must_be_public = true;
    ServerSettings settings = {
        .home = ledger_home(invocation->ledger.ledger),
        .listen = option_text(invocation, OPTION_LISTEN, "127.0.0.1:8080"),
        .sandbox = sandbox_of(invocation),
        .access = lookup.access,
        .base_url = *base_url ? base_url : NULL,
        .allowed_hosts = (const char *const *)hosts,
        .entry_code = invocation->settings.entry_code,
        .most_pasted = (int)option_number(invocation, OPTION_MAX_PASTED, 1000),
        .behind_proxy = option_given(invocation, OPTION_BEHIND_PROXY),
        .lanes = (int)option_number(invocation, OPTION_JOBS, 0),
        .bots_of_owner = (int)option_number(invocation, OPTION_BOTS_PER_OWNER, 5),
        .jobs_an_hour = (int)option_number(invocation, OPTION_JOBS_PER_HOUR, 30),
        .longest_queue = (int)option_number(invocation, OPTION_MAX_QUEUE, 100),
        .try_mode = try_mode_of(invocation),
        .tries_an_hour = (int)option_number(invocation, OPTION_TRIES_PER_HOUR, 120),
        .try_limits = try_limits,
        .consent_host = consent_host,
        .brand = &invocation->settings.brand,
    };
    choose_entries(invocation, &settings);
    stop_on_signals();
    if (!server_run(&settings,
                    &(ServerHooks){
                        .prepare = fill_with_examples, .announce = announce, .context = invocation},
                    error))
        return false;
    stop_was_clean();
    return true;
}

int main(int argc, char **argv) {
    return cli_main(argv, serve);
}
