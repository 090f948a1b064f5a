#include "entrants.h"

#include "engine/start.h"
#include "ladder/prepare.h"
#include "studies.h"

static bool names_bots(const Invocation *invocation) {
    return invocation->argument_count > 0 || option_given(invocation, OPTION_FROM);
}

static bool wants_event(const Invocation *invocation) {
    return names_bots(invocation) || option_given(invocation, OPTION_ENTRANTS);
}

bool check_contest_flags(const Invocation *invocation, GError **error) {
    static const char FOR_LADDER[] = "is for the ladder, and naming bots makes an event";
    static const char FOR_EVENT[] =
        "is for an event: name its bots, or give --from FILE or --entrants EVENT";
    static const char FOR_SEASON[] = "would change the ladder's season: add --new-season";
    static const char FOR_FORM[] = "is for a sign-up form: give --from FILE";
    bool event = wants_event(invocation), from = option_given(invocation, OPTION_FROM);
    bool has_terms = event || option_given(invocation, OPTION_NEW_SEASON);
    const struct {
        OptionId option;
        bool fits;
        const char *reason;
    } flags[] = {
        {.option = OPTION_REFRESH, .fits = !event, .reason = FOR_LADDER},
        {.option = OPTION_NEW_SEASON, .fits = !event, .reason = FOR_LADDER},
        {.option = OPTION_TOP,
         .fits = option_given(invocation, OPTION_ENTRANTS),
         .reason = "selects the best entrants of a saved event: give --entrants EVENT"},
        {.option = OPTION_NAME, .fits = event, .reason = FOR_EVENT},
        {.option = OPTION_SEED, .fits = event, .reason = FOR_EVENT},
        {.option = OPTION_KNOCKOUT, .fits = event, .reason = FOR_EVENT},
        {.option = OPTION_NO_FIGHT, .fits = event, .reason = FOR_EVENT},
        {.option = OPTION_RULES, .fits = has_terms, .reason = FOR_SEASON},
        {.option = OPTION_SEEDS, .fits = has_terms, .reason = FOR_SEASON},
        {.option = OPTION_URL_COLUMN, .fits = from, .reason = FOR_FORM},
        {.option = OPTION_ENTRANT_COLUMN, .fits = from, .reason = FOR_FORM},
        {.option = OPTION_ENTRANTS,
         .fits = !names_bots(invocation),
         .reason = "plays exactly that event's bots: name no others"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (option_given(invocation, flags[i].option) && !flags[i].fits)
            return fail(error, FAILURE_USAGE, "--%s %s", OPTIONS[flags[i].option].name,
                        flags[i].reason);
    return check_only_one(invocation, OPTION_KNOCKOUT, OPTION_NO_FIGHT, error) &&
           check_only_one(invocation, OPTION_KNOCKOUT, OPTION_OPPONENTS, error) &&
           (!event || check_seed_range(invocation, STANDARD_SEEDS, error));
}

/* Sets the event's format, name, seeds and rules from the flags. Seeds and rules default to those
 * of the `earlier` event, if there is one. But a knockout defaults to fresh seeds, because the
 * earlier event has already revealed every result on its own seeds. */
static bool set_terms(Event *event, const Invocation *invocation, const Event *earlier,
                      GError **error) {
    bool knockout = option_given(invocation, OPTION_KNOCKOUT);
    int seeds = earlier ? earlier->seeds : STANDARD_SEEDS;
    gint64 first_seed = earlier ? earlier->first_seed : 0;
    if (knockout && earlier && earlier->format != EVENT_ENTRIES)
        first_seed = (first_seed + seeds) % (SEED_MAX - MOST_SEEDS);
    event->format = knockout                                    ? EVENT_KNOCKOUT
                    : option_given(invocation, OPTION_NO_FIGHT) ? EVENT_ENTRIES
                                                                : EVENT_LEAGUE;
    event->first_seed = option_number(invocation, OPTION_SEED, first_seed);
    event->seeds =
        (int)option_number(invocation, OPTION_SEEDS, knockout ? MIN(seeds, KNOCKOUT_SEEDS) : seeds);
    event->name = text_line(option_text(invocation, OPTION_NAME, ""), EVENT_NAME_MOST_CHARACTERS);
    if (option_given(invocation, OPTION_NAME) && !*event->name)
        return fail(error, FAILURE_USAGE, "--name is empty");
    if (event->first_seed + event->seeds - 1 > SEED_MAX)
        return fail(error, FAILURE_USAGE,
                    "the event's seeds go past the last one: give a lower --seed");
    if (!earlier || option_given(invocation, OPTION_RULES))
        return invocation_rules(invocation, &event->rules, error);
    event->rules = earlier->rules;
    return true;
}

static bool gather_named(Roster *roster, Invocation *invocation, GPtrArray *notices,
                         GError **error) {
    g_autoptr(GPtrArray) sign_ups = sign_ups_new();
    for (char **word = invocation->arguments; *word; word++)
        sign_ups_add(sign_ups, NULL, *word);
    SignUpFile file = {.path = option_text(invocation, OPTION_FROM, NULL),
                       .url_column = option_text(invocation, OPTION_URL_COLUMN, NULL),
                       .entrant_column = option_text(invocation, OPTION_ENTRANT_COLUMN, NULL),
                       .notices = notices,
                       .problems = roster->problems};
    Lookup lookup;
    if ((file.path && !sign_ups_read(sign_ups, &file, error)) ||
        !invocation_lookup(invocation, &lookup, error) ||
        !roster_gather(roster, &lookup, sign_ups, error))
        return false;
    if (option_given(invocation, OPTION_FORCE))
        roster->unreachable = 0;
    return true;
}

static Contest *open_event(Lineup *lineup, Invocation *invocation, Lanes *lanes, GPtrArray *notices,
                           GError **error) {
    Ledger *ledger = invocation->ledger.ledger;
    const char *named = option_text(invocation, OPTION_ENTRANTS, NULL);
    g_autoptr(Event) earlier = named ? lookup_event(ledger, named, error) : NULL;
    lineup->event = g_new0(Event, 1);
    if ((named && !earlier) || !set_terms(lineup->event, invocation, earlier, error))
        return NULL;
    int top = (int)option_number(invocation, OPTION_TOP, 0);
    bool gathered = earlier ? roster_inherit(&lineup->roster, ledger, earlier, top, error)
                            : gather_named(&lineup->roster, invocation, notices, error);
    return gathered && hold_to_studies(lineup->event, &lineup->roster, invocation, notices, error)
               ? event_open(lineup->event, ledger, lanes, &lineup->roster, error)
               : NULL;
}

static Contest *open_ladder(Lineup *lineup, Invocation *invocation, Lanes *lanes, LadderPlan plan,
                            GError **error) {
    Rules rules;
    Lookup lookup;
    if (!invocation_rules(invocation, &rules, error) ||
        !invocation_lookup(invocation, &lookup, error))
        return NULL;
    plan.new_season = option_given(invocation, OPTION_NEW_SEASON);
    plan.rules = option_given(invocation, OPTION_RULES) ? &rules : NULL;
    plan.seeds = (int)option_number(invocation, OPTION_SEEDS, STANDARD_SEEDS);
    plan.refresh = option_given(invocation, OPTION_REFRESH) ? &lookup.access : NULL;
    Contest *ladder = ladder_prepare(invocation->ledger.ledger, lanes, &plan, error);
    lineup->no_refresh_worked = plan.no_refresh_worked;
    return ladder;
}

bool lineup_open(Lineup *lineup, Invocation *invocation, Lanes *lanes, gint64 deadline,
                 GError **error) {
    *lineup = (Lineup){.roster = roster_begin()};
    if (!invocation_ledger(invocation, error))
        return false;
    g_autoptr(GPtrArray) notices = texts_new();
    LadderPlan plan = {
        .deadline = deadline, .notices = notices, .problems = lineup->roster.problems};
    lineup->contest = wants_event(invocation)
                          ? open_event(lineup, invocation, lanes, notices, error)
                          : open_ladder(lineup, invocation, lanes, plan, error);
    notify_of_each(notices);
    warn_of_each(lineup->roster.problems);
    return lineup->contest != NULL;
}

void lineup_clear(Lineup *lineup) {
    g_clear_pointer(&lineup->contest, contest_free);
    g_clear_pointer(&lineup->event, event_free);
    roster_clear(&lineup->roster);
}

bool lineup_check_fetched(const Lineup *lineup, GError **error) {
    return lineup->no_refresh_worked
               ? fail(error, FAILURE_HOST,
                      "no bot could be refreshed, so all keep their last good versions: "
                      "check the network, the proxy and any token")
               : roster_check_whole(&lineup->roster, error);
}
