#include "run.h"

#include "ladder/season.h"
#include "ledger/events.h"
#include "present/standings.h"
#include "replay/rules_json.h"

static bool show_event(Invocation *invocation, const char *name, GError **error) {
    g_autoptr(Event) event = ledger_find_event(invocation->ledger.ledger, 0, name);
    if (!event)
        return ledger_ok(invocation->ledger.ledger, error) &&
               fail(error, FAILURE_INPUT, "no event was saved with --name '%s'", name);
    if (print_json(invocation, event_json(event)))
        return true;
    if (option_given(invocation, OPTION_CSV)) {
        print_standings_csv(event->standings);
        return true;
    }
    print_standings(event->standings);
    print_cross_table(event->standings, &event->cross_table);
    return true;
}

static bool show_season(Invocation *invocation, bool by_model, GError **error) {
    g_autoptr(SeasonStandings) found = season_standings(
        invocation->ledger.ledger, option_number(invocation, OPTION_SEASON, NEWEST_SEASON), error);
    if (!found)
        return false;
    const Season *season = &found->season;
    const GArray *standings = by_model ? found->models : found->bots;
    if (season->rebuilt)
        notice("%s", REBUILT_SEASON_NOTE);
    if (print_json(invocation, season_json(season, standings)))
        return true;
    if (option_given(invocation, OPTION_CSV)) {
        (by_model ? print_models_csv : print_standings_csv)(standings);
        return true;
    }
    if (season->ended_at)
        printf("Season %d, as it ended on %s.\n\n", (int)season->id,
               text_of_time(season->ended_at).day);
    if (standings->len == 0)
        puts(season->ended_at ? "It had no bots." : EMPTY_LADDER);
    else
        (by_model ? print_models : print_standings)(standings);
    return true;
}

bool run_leaderboard(Invocation *invocation, GError **error) {
    const char *by = option_text(invocation, OPTION_BY, "bot");
    bool by_model = g_str_equal(by, "llm");
    if (!by_model && !g_str_equal(by, "bot"))
        return fail(error, FAILURE_USAGE, "--by takes bot or llm, not '%s'", by);
    if (!check_only_one(invocation, OPTION_CSV, OPTION_JSON, error) ||
        !check_only_one(invocation, OPTION_EVENT, OPTION_SEASON, error) ||
        !invocation_ledger(invocation, error))
        return false;
    if (by_model && option_given(invocation, OPTION_EVENT))
        return fail(error, FAILURE_USAGE, "--by llm is for the ladder, and not for an --event");
    return option_given(invocation, OPTION_EVENT)
               ? show_event(invocation, option_text(invocation, OPTION_EVENT, NULL), error)
               : show_season(invocation, by_model, error);
}
