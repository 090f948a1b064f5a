#include "lookup/lookup.h"

#include "bots/examples.h"
#include "bots/local.h"
#include "ledger/archive.h"
#include "ledger/bots.h"
#include "ledger/events.h"
#include "ledger/sources.h"
#include "support/text.h"

#include <string.h>

static SubmittedBot *only_one(GPtrArray *bots, const char *argument, GError **error) {
    SubmittedBot *const *each = (SubmittedBot **)bots->pdata;
    if (bots->len == 0)
        return NULL;
    /* If exactly one of the bots is not retired, choose that bot. Retired bots come last in the
     * list, so checking the first two is enough. */
    if (bots->len == 1 || (!each[0]->retired && each[1]->retired))
        return g_ptr_array_steal_index(bots, 0);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < bots->len; i++)
        g_string_append_printf(list, "\n  %s  %s  %s (%s)", each[i]->who.id, each[i]->who.name,
                               each[i]->url, each[i]->branch);
    return fail_null(error, FAILURE_INPUT, "'%s' is ambiguous: give one of these ids%s", argument,
                     list->str);
}

/* Finds a bot by its id, or by a label such as "Twin #1f0c22ab". */
static SubmittedBot *find_by_id(Ledger *ledger, const char *argument) {
    const char *mark = strrchr(argument, '#');
    g_autoptr(SubmittedBot) bot = ledger_find_bot(ledger, mark ? mark + 1 : argument);
    /* A bot's name may contain another bot's id, so the whole label must match. */
    g_autofree char *label = bot ? g_strconcat(bot->who.name, " #", bot->who.id, NULL) : NULL;
    return !mark || mark == argument || g_strcmp0(label, argument) == 0 ? g_steal_pointer(&bot)
                                                                        : NULL;
}

static SubmittedBot *find_by_repo_url(Ledger *ledger, const char *argument, GError **error) {
    g_auto(RepoUrl) repo = {0};
    if (!repo_url_parse(argument, &repo, NULL))
        return NULL;
    if (repo.tail && repo.tail_names_file && strrchr(repo.tail, '/'))
        *strrchr(repo.tail, '/') = '\0';
    if (repo.tail)
        return ledger_find_bot_at(ledger, repo.repository, repo.tail);
    g_autoptr(GPtrArray) bots = ledger_bots_of_repository(ledger, repo.repository);
    return only_one(bots, argument, error);
}

static void fail_unknown(Ledger *ledger, const char *argument, bool any_kind, GError **error) {
    g_autoptr(GPtrArray) names = any_kind ? example_names() : texts_new();
    g_autoptr(GPtrArray) bots = ledger_list_bots(ledger);
    for (guint i = 0; i < bots->len; i++)
        g_ptr_array_add(names, g_strdup(((SubmittedBot *)bots->pdata[i])->who.name));
    g_autofree char *suggestion =
        text_suggestion(argument, (const char *const *)names->pdata, (int)names->len);
    if (ledger_ok(ledger, error))
        failure_set(error, FAILURE_INPUT, "there is no %ssubmitted bot named '%s'.%s",
                    any_kind ? "file, folder, example or " : "", argument, suggestion);
}

static SubmittedBot *find_by_name(Ledger *ledger, const char *argument, bool any_kind,
                                  GError **error) {
    g_autoptr(GPtrArray) bots = ledger_bots_named(ledger, argument);
    if (bots->len == 0)
        fail_unknown(ledger, argument, any_kind, error);
    return only_one(bots, argument, error);
}

SubmittedBot *lookup_submitted(Ledger *ledger, const char *argument, GError **error) {
    SubmittedBot *bot = find_by_id(ledger, argument);
    bot = bot ? bot : find_by_repo_url(ledger, argument, error);
    return bot || *error ? bot : find_by_name(ledger, argument, false, error);
}

static Bot *fetch(const Lookup *lookup, const char *place, const char *revision, GError **error) {
    g_auto(RepoUrl) repo = {0};
    g_auto(Fetched) fetched = {0};
    FetchRequest request = {
        .repo = &repo, .branch = NULL, .revision = revision, .access = lookup->access};
    return repo_url_parse(place, &repo, error) && fetch_bot(&request, &fetched, error)
               ? g_steal_pointer(&fetched.bot)
               : NULL;
}

/* Returns the DIR of DIR@REV, or NULL. The revision may itself contain an @, as in HEAD@{1}. */
static char *folder_at_revision(const char *argument) {
    for (const char *mark = strchr(argument, '@'); mark; mark = strchr(mark + 1, '@')) {
        g_autofree char *folder = g_strndup(argument, (gsize)(mark - argument));
        if (mark[1] && g_file_test(folder, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static Bot *named_bot(const Lookup *lookup, const char *argument, GError **error) {
    /* Try the examples before opening the ledger. This is safe because an example's name is never a
     * submitted bot's id. */
    bool marked = g_str_has_prefix(argument, EXAMPLE_SCHEME);
    Bot *example = marked || !built_in_rules(argument)
                       ? bot_from_example(argument + (marked ? strlen(EXAMPLE_SCHEME) : 0))
                       : NULL;
    Ledger *ledger = example ? NULL : lazy_ledger_open(lookup->ledger, error);
    if (!ledger)
        return example;
    g_autoptr(SubmittedBot) bot = find_by_id(ledger, argument);
    g_autoptr(GPtrArray) named = ledger_bots_named(ledger, argument);
    bool like_a_path = g_str_has_suffix(argument, ".py") || strchr(argument, '/') ||
                       g_file_test(argument, G_FILE_TEST_EXISTS);
    if (!bot && named->len == 0 && built_in_rules(argument)) /* a submitted bot of this name wins */
        return bot_from_example(argument);
    if (!bot && named->len == 0 && like_a_path)
        return bot_from_path(argument, error);
    bot = bot ? bot : find_by_name(ledger, argument, true, error);
    return bot ? ledger_load_bot(ledger, &bot->who, error) : NULL;
}

static bool is_path(const char *argument) {
    return g_file_test(argument, G_FILE_TEST_IS_DIR) ||
           (g_str_has_suffix(argument, ".py") && g_file_test(argument, G_FILE_TEST_EXISTS));
}

bool lookup_is_url(const char *argument) {
    g_autofree char *folder = folder_at_revision(argument);
    /* repo_url_is_url compiles regular expressions, so it is skipped for a plain name. */
    return !folder && strpbrk(argument, "/:") && !is_path(argument) && repo_url_is_url(argument);
}

Bot *lookup_bot(const Lookup *lookup, const char *argument, GError **error) {
    if (is_path(argument))
        return bot_from_path(argument, error);
    g_autofree char *folder = folder_at_revision(argument);
    if (folder)
        return fetch(lookup, folder, argument + strlen(folder) + 1, error);
    if (lookup_is_url(argument))
        return fetch(lookup, argument, NULL, error);
    return named_bot(lookup, argument, error);
}

/* For a bot that is not submitted, the result includes every source that has played under the bot's
 * name, because the bot's files may have changed between its matches. */
GPtrArray *lookup_hashes(const Lookup *lookup, const char *argument, char **id, GError **error) {
    Ledger *ledger = lazy_ledger_open(lookup->ledger, error);
    if (!ledger)
        return NULL;
    g_autoptr(GError) unsubmitted = NULL;
    g_autoptr(GError) unresolved = NULL;
    g_autoptr(SubmittedBot) submitted =
        repo_url_is_url(argument) ? lookup_submitted(ledger, argument, &unsubmitted) : NULL;
    g_autoptr(Bot) bot = submitted ? NULL : lookup_bot(lookup, argument, &unresolved);
    *id = g_strdup(submitted ? submitted->who.id : bot ? bot->id : NULL);
    if (*id)
        return ledger_version_hashes(ledger, *id);
    g_autoptr(GPtrArray) namesakes = ledger_bots_named(ledger, argument);
    g_autoptr(GPtrArray) hashes = ledger_sources_named(ledger, bot ? bot->name : argument);
    if (bot)
        g_ptr_array_add(hashes, g_strdup(bot->source_hash));
    if (bot || (hashes->len > 0 && namesakes->len == 0))
        return g_steal_pointer(&hashes);
    g_propagate_error(error, g_steal_pointer(&unresolved));
    return NULL;
}

Replay *lookup_replay(LazyLedger *ledger, const char *argument, MatchRecord **record,
                      GError **error) {
    if (strpbrk(argument, "./") || g_file_test(argument, G_FILE_TEST_IS_REGULAR))
        return replay_read_file(argument, error);
    g_autoptr(MatchRecord) found =
        lazy_ledger_open(ledger, error) ? ledger_find_match(ledger->ledger, argument, error) : NULL;
    Replay *replay = found ? archive_read(ledger->ledger, found, error) : NULL;
    for (int side = 0; replay && strchr(argument, '-') && side < SIDES; side++) {
        const Identity *who = &found->sides[side].who;
        replay_set_bot(
            replay, side,
            (Contestant){.name = who->name, .llm = who->llm, .source_hash = who->source_hash});
    }
    if (record)
        *record = g_steal_pointer(&found);
    return replay;
}

bool lookup_hide_private_code(LazyLedger *lazy, Replay *replay, GError **error) {
    if (!home_has_ledger(lazy->home))
        return true;
    Ledger *ledger = lazy_ledger_open(lazy, error);
    for (int side = 0; ledger && side < SIDES; side++) {
        const char *hash = replay->bots[side].source_hash;
        if (ledger_find_source(ledger, hash) &&
            ledger_source_visibility(ledger, hash) == CODE_PRIVATE)
            replay_drop_tracebacks(replay, side);
    }
    return ledger && ledger_ok(ledger, error);
}

static void fail_without_event(Ledger *ledger, const char *name, GError **error) {
    g_autoptr(GPtrArray) events = ledger_list_events(ledger);
    g_autofree const char **names = g_new(const char *, events->len);
    for (guint i = 0; i < events->len; i++)
        names[i] = ((Event *)events->pdata[i])->name;
    g_autofree char *suggestion = text_suggestion(name, names, (int)events->len);
    if (ledger_ok(ledger, error))
        failure_set(error, FAILURE_INPUT, "no event was saved with --name '%s' in %s.%s", name,
                    ledger_home(ledger), suggestion);
}

Event *lookup_event(Ledger *ledger, const char *argument, GError **error) {
    g_autofree char *name = text_line(argument, EVENT_NAME_MOST_CHARACTERS);
    Event *event = ledger_find_event(ledger, 0, name);
    gint64 number;
    if (!event && g_ascii_string_to_signed(name, 10, 1, G_MAXINT, &number, NULL))
        event = ledger_find_event(ledger, number, NULL);
    if (!event)
        fail_without_event(ledger, name, error);
    return event;
}
