#include "cli/entrants.h"

#include "ladder/event.h"
#include "ladder/refresh.h"
#include "ladder/season.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>

enum { ROSTER_MOST_BYTES = 16 << 20 };

bool wants_event(const Invocation *invocation) {
    return invocation->argument_count > 0 || option_given(invocation, OPTION_FROM);
}

static bool refuse(const Invocation *invocation, OptionId option, const char *reason,
                   GError **error) {
    return !option_given(invocation, option) ||
           fail(error, FAILURE_USAGE, "--%s %s", OPTIONS[option].name, reason);
}

bool check_contest_flags(const Invocation *invocation, GError **error) {
    static const char FOR_LADDER[] = "is for the ladder, and naming bots makes an event";
    static const char FOR_EVENT[] = "is for an event: name its bots, or give --from FILE";
    static const char FOR_SEASON[] = "would change the ladder's season: add --new-season";
    if (wants_event(invocation))
        return refuse(invocation, OPTION_REFRESH, FOR_LADDER, error) &&
               refuse(invocation, OPTION_NEW_SEASON, FOR_LADDER, error) &&
               check_seed_range(invocation, STANDARD_SEEDS, error);
    return refuse(invocation, OPTION_NAME, FOR_EVENT, error) &&
           refuse(invocation, OPTION_SEED, FOR_EVENT, error) &&
           (option_given(invocation, OPTION_NEW_SEASON) ||
            (refuse(invocation, OPTION_RULES, FOR_SEASON, error) &&
             refuse(invocation, OPTION_SEEDS, FOR_SEASON, error)));
}

/* A spreadsheet may put quotes around a line, and a path may be relative to the roster. */
static void add_roster_line(GPtrArray *names, char *line, const char *folder) {
    gsize length = strlen(g_strstrip(line));
    if (length >= 2 && line[0] == '"' && line[length - 1] == '"') {
        line[length - 1] = '\0';
        line++;
    }
    if (!*line || *line == '#')
        return;
    g_autofree char *beside = g_build_filename(folder, line, NULL);
    bool is_beside =
        !g_file_test(line, G_FILE_TEST_EXISTS) && g_file_test(beside, G_FILE_TEST_EXISTS);
    g_ptr_array_add(names, g_strdup(is_beside ? beside : line));
}

static bool read_roster(const char *path, GPtrArray *names, GError **error) {
    g_autoptr(GBytes) bytes =
        file_read(g_str_equal(path, "-") ? "/dev/stdin" : path, ROSTER_MOST_BYTES, error);
    if (!bytes)
        return false;
    gsize size = g_bytes_get_size(bytes);
    const char *text = text_skip_bom(g_bytes_get_data(bytes, NULL), &size);
    if (memchr(text, '\0', size))
        return fail(error, FAILURE_INPUT,
                    "%s is UTF-16, or not text: save it as UTF-8, with one bot a line", path);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    g_autofree char *folder = g_path_get_dirname(path);
    for (char **line = lines; *line; line++)
        add_roster_line(names, *line, folder);
    return true;
}

static GPtrArray *gather_bots(Invocation *invocation, GPtrArray *problems, int *unreachable,
                              GError **error) {
    g_autoptr(GPtrArray) names = texts_new();
    const char *roster = option_text(invocation, OPTION_FROM, NULL);
    for (int i = 0; i < invocation->argument_count; i++)
        g_ptr_array_add(names, g_strdup(invocation->arguments[i]));
    if (roster && !read_roster(roster, names, error))
        return NULL;
    GPtrArray *bots = bot_list_new();
    g_autoptr(GHashTable) mentions = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GError) problem = NULL;
        int before = GPOINTER_TO_INT(g_hash_table_lookup(mentions, names->pdata[i]));
        g_hash_table_insert(mentions, names->pdata[i], GINT_TO_POINTER(before + 1));
        if (before > 1)
            continue;
        if (before == 1)
            failure_set(&problem, FAILURE_INPUT,
                        "%s is named more than once: the same code plays as one",
                        (char *)names->pdata[i]);
        Bot *bot = problem ? NULL : invocation_bot(invocation, names->pdata[i], &problem);
        if (bot)
            g_ptr_array_add(bots, bot);
        else
            texts_add(problems, "%s", problem->message);
        *unreachable += problem && failure_of(problem) == FAILURE_HOST;
    }
    return bots;
}

bool check_reachable(int unreachable, GError **error) {
    return unreachable == 0 ||
           fail(
               error, FAILURE_HOST,
               "%d entrant%s could not be fetched, through no fault of theirs, so the event is not "
               "complete or saved: run it again later, or take them out",
               unreachable, plural(unreachable));
}

static Contest *open_event(Invocation *invocation, Lanes *lanes, const Rules *rules,
                           GPtrArray *problems, int *unreachable, GError **error) {
    EventPlan plan = {rules, option_number(invocation, OPTION_SEED, 0),
                      (int)option_number(invocation, OPTION_SEEDS, STANDARD_SEEDS)};
    g_autoptr(GPtrArray) bots = gather_bots(invocation, problems, unreachable, error);
    g_autoptr(Contest) event =
        bots ? event_open(invocation->ledger, lanes, bots, &plan, problems, error) : NULL;
    if (event && event->entrants->len < 2) {
        if (check_reachable(*unreachable, error))
            failure_set(error, bots->len + problems->len < 2 ? FAILURE_USAGE : FAILURE_INPUT,
                        "an event needs at least two different bots that load");
        return NULL;
    }
    return g_steal_pointer(&event);
}

static bool start_season(Invocation *invocation, Lanes *lanes, const Rules *rules, GError **error) {
    Rules before;
    if (!lanes_check(lanes, error) || !season_rules(invocation->ledger, &before, error))
        return false;
    g_autofree char *old_text = rules_to_text(&before);
    g_autofree char *new_text = rules_to_text(rules);
    if (!option_given(invocation, OPTION_RULES) && !g_str_equal(old_text, new_text))
        fprintf(stderr, "notice: the new season has the standard rules. The last one had %s\n",
                old_text);
    return season_start(invocation->ledger, rules,
                        (int)option_number(invocation, OPTION_SEEDS, STANDARD_SEEDS), error);
}

Contest *open_contest(Invocation *invocation, Lanes *lanes, gint64 deadline, GPtrArray *problems,
                      int *unreachable, GError **error) {
    Rules rules;
    gint64 halfway =
        deadline ? (g_get_monotonic_time() + deadline) / 2 : 0; /* leaves time to play */
    Ledger *ledger = invocation_ledger(invocation, error);
    Access access;
    if (!ledger || !invocation_rules(invocation, &rules, error) ||
        !invocation_access(invocation, &access, error))
        return NULL;
    if (wants_event(invocation))
        return open_event(invocation, lanes, &rules, problems, unreachable, error);
    g_autoptr(GPtrArray) notices = texts_new();
    bool ready = (option_given(invocation, OPTION_NEW_SEASON)
                      ? start_season(invocation, lanes, &rules, error)
                      : season_ensure(ledger, notices, error)) &&
                 (!option_given(invocation, OPTION_REFRESH) ||
                  refresh_bots(ledger, lanes, &access, halfway, problems, error));
    notify_of_each(notices);
    return ready ? season_load(ledger, 0, error) : NULL;
}
