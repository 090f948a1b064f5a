#include "run.h"

#include "contest/saved.h"
#include "ladder/season.h"
#include "present/events.h"
#include "present/standings.h"

static bool show_models(Invocation *invocation, const Event *event, GError **error) {
    g_autoptr(GArray) models = saved_event_models(invocation->ledger.ledger, event);
    if (!ledger_ok(invocation->ledger.ledger, error))
        return false;
    int counted = 0;
    for (guint i = 0; i < models->len; i++)
        counted += standing_at(models, i)->bots;
    if (counted < event->entrants)
        notice("%d of the %d entrants count for no model: they have not played, are examples, "
               "declare no `llm` in "
               "bot.yaml, or have the same code as another model's",
               event->entrants - counted, event->entrants);
    json_t *object = event_json(event);
    json_object_set_new(object, "standings", standings_json(models));
    json_object_set_new(object, "claims", claims_json(models));
    json_object_del(object, "cross_table");
    if (!print_json(invocation, object))
        (option_given(invocation, OPTION_CSV) ? print_models_csv : print_models)(models);
    return true;
}

static bool show_event(Invocation *invocation, bool by_model, GError **error) {
    g_autoptr(Event) event =
        lookup_event(invocation->ledger.ledger, option_text(invocation, OPTION_EVENT, NULL), error);
    if (!event || by_model)
        return event && show_models(invocation, event, error);
    if (!print_json(invocation, event_json(event)))
        (option_given(invocation, OPTION_CSV) ? print_event_csv : print_event)(event);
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
    json_t *object = season_json(season, standings);
    if (by_model)
        json_object_set_new(object, "claims", claims_json(standings));
    if (print_json(invocation, object))
        return true;
    if (option_given(invocation, OPTION_CSV)) {
        (by_model ? print_models_csv : print_standings_csv)(standings);
        return true;
    }
    if (season->ended_at)
        printf("Season %d, as it ended on %s.\n\n", (int)season->id,
               text_of_time(season->ended_at).day);
    if (standings->len == 0 && found->bots->len > 0)
        puts(NO_MODELS);
    else if (standings->len == 0)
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
    return (option_given(invocation, OPTION_EVENT) ? show_event : show_season)(invocation, by_model,
                                                                               error);
}
