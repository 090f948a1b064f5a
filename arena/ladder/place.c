#include "ladder/place.h"

#include "bots/examples.h"
#include "contest/schedule.h"
#include "contest/standings.h"
#include "ladder/history.h"
#include "ladder/season.h"
#include "ledger/archive.h"
#include "ledger/bots.h"
#include "ledger/matches.h"
#include "ledger/sources.h"

#include <string.h>

enum { MOST_OPPONENTS = 8, PLACING_SEEDS = 2, PLACING_SECONDS = 60, BEST_MATCHES = 3 };

static int compare_ratings(const void *a, const void *b, void *ratings) {
    double first = ((Rating *)ratings)[*(const guint *)a].rating,
           second = ((Rating *)ratings)[*(const guint *)b].rating;
    return (first < second) - (first > second);
}

/* Returns the median tier of the ladder's bots, but no slower than tier 1 (1.5 s a match). */
static int usual_tier(const Contest *ladder) {
    guint counts[TIER_COUNT] = {0};
    for (guint i = 0; i < ladder->entrants->len; i++)
        counts[contest_entrant(ladder, i)->tier]++;
    int tier = 0;
    for (guint quick = counts[0]; 2 * quick < ladder->entrants->len; quick += counts[tier])
        tier++;
    return MIN(tier, 1);
}

static bool is_placed(const Contest *ladder, guint index) {
    const char *outcomes = contest_outcomes(ladder, contest_pairing(ladder, index));
    return !memchr(outcomes, '.', MIN(PLACING_SEEDS * SIDES, contest_slots(ladder)));
}

/* Pairs the entrant with `wanted` bots that it has not met, spread evenly from the strongest to the
 * weakest. */
static void add_strangers(Contest *ladder, guint entrant, GArray *strangers, guint wanted,
                          GArray *pairings) {
    g_autofree Rating *ratings = standings_ratings(ladder);
    g_array_sort_with_data(strangers, compare_ratings, ratings);
    for (guint i = 0; i < wanted; i++) {
        guint opponent =
            g_array_index(strangers, guint, (gsize)i * (strangers->len - 1) / MAX(wanted - 1, 1));
        g_array_append_vals(pairings, &(guint){contest_pair(ladder, entrant, opponent)}, 1);
    }
}

/* Chooses the pairings to play. Pairings that an interrupted placement left unfinished come
 * first. */
static GArray *choose_pairings(Contest *ladder, guint entrant, int tier) {
    g_autoptr(GArray) strangers = g_array_new(FALSE, FALSE, sizeof(guint));
    GArray *pairings = g_array_new(FALSE, FALSE, sizeof(guint));
    guint met = 0;
    for (guint other = 0; other < ladder->entrants->len; other++) {
        if (!contest_may_pair(ladder, entrant, other))
            continue;
        bool paired = contest_has_paired(ladder, entrant, other);
        guint index = paired ? contest_pair(ladder, entrant, other) : 0;
        if (paired && is_placed(ladder, index))
            met++;
        else if (contest_entrant(ladder, other)->tier <= tier)
            g_array_append_vals(paired ? pairings : strangers, paired ? &index : &other, 1);
    }
    guint wanted = MOST_OPPONENTS - MIN(met, MOST_OPPONENTS);
    g_array_set_size(pairings, MIN(pairings->len, wanted));
    add_strangers(ladder, entrant, strangers, MIN(wanted - pairings->len, strangers->len),
                  pairings);
    return pairings;
}

static bool play_placing(Schedule *schedule, Lanes *lanes, guint entrant, GError **error) {
    gint64 deadline = g_get_monotonic_time() + (gint64)PLACING_SECONDS * G_USEC_PER_SEC;
    const Entrant *own = contest_entrant(schedule->contest, entrant);
    int usual = usual_tier(schedule->contest);
    g_autoptr(GArray) pairings = choose_pairings(schedule->contest, entrant, MAX(usual, own->tier));
    bool sound = schedule_plan(schedule, pairings, error);
    if (sound && schedule->progressed)
        schedule->progressed(schedule->context, 0, schedule->count);
    for (int tier = 0; sound && tier <= MAX(usual, own->tier); tier++)
        sound = schedule_play_tier(schedule, lanes, tier, deadline, error);
    /* If the new bot is itself the slow one, wait for its slow matches to end. */
    return own->tier > usual ? schedule_finish(schedule, lanes, sound, error) : sound;
}

/* Plays the ladder's only bot against some examples. The matches are recorded as challenges, which
 * change no rating. */
static bool meet_examples(const Contest *ladder, Lanes *lanes, const PlacingPlan *plan,
                          GError **error) {
    static const char *const names[] = {"rusher", "kiter", "turtle"};
    const Entrant *own = contest_entrant(ladder, 0);
    g_autoptr(Bot) bot = ledger_load_bot(ladder->ledger, &own->who, error);
    g_autoptr(GPtrArray) examples = bot_list_new();
    MatchPlan plans[G_N_ELEMENTS(names)];
    guint count = 0;
    for (guint i = 0; bot && i < G_N_ELEMENTS(names); i++) {
        g_ptr_array_add(examples, bot_from_example(names[i]));
        plans[count] =
            (MatchPlan){.bots = {bot, examples->pdata[i]}, .rules = &ladder->rules, .counts = true};
        count += !ledger_has_match(ladder->ledger, &plans[count]);
    }
    g_autoptr(GPtrArray) matches = bot ? lanes_play(lanes,
                                                    &(Batch){.plans = plans,
                                                             .count = count,
                                                             .tier = own->tier,
                                                             .listener = plan->listener},
                                                    error)
                                       : NULL;
    for (guint i = 0; matches && i < count; i++) {
        g_autoptr(MatchRecord) record =
            archive_record(ladder->ledger, matches->pdata[i], KIND_SINGLE, error);
        if (!record)
            return false;
        if (plan->progressed)
            plan->progressed(plan->context, i + 1, count);
    }
    return matches != NULL;
}

static Placement read_placement(const Contest *ladder, const SubmittedBot *bot, gint64 played) {
    Placement placement = {.played = played,
                           .standings = standings_of_bots(ladder),
                           .standing = NULL,
                           .best = ledger_best_matches(ladder->ledger, bot->source, bot->who.id,
                                                       ladder->rule_set, BEST_MATCHES)};
    for (guint i = 0; i < placement.standings->len; i++)
        if (g_str_equal(standing_at(placement.standings, i)->who.source_hash, bot->who.source_hash))
            placement.standing = standing_at(placement.standings, i);
    return placement;
}

bool place_bot(Ledger *ledger, Lanes *lanes, const PlacingPlan *plan, Placement *placement,
               GError **error) {
    g_autoptr(SubmittedBot) bot = ledger_find_bot(ledger, plan->bot_id);
    g_autoptr(Contest) ladder =
        season_ensure(ledger, plan->notices, error) ? season_load(ledger, 0, error) : NULL;
    if (!ladder)
        return false;
    int entrant = bot ? contest_find_entrant(ladder, bot->source) : -1;
    if (entrant < 0)
        return fail(error, FAILURE_INPUT, "the bot was retired or withdrawn before it could fight");
    g_auto(Schedule) schedule = schedule_begin(ladder, PLACING_SEEDS * SIDES);
    schedule.listener = plan->listener;
    schedule.progressed = plan->progressed;
    schedule.context = plan->context;
    bool sound = plan->meets_examples && ladder->entrants->len == 1
                     ? meet_examples(ladder, lanes, plan, error)
                     : play_placing(&schedule, lanes, (guint)entrant, error);
    g_autoptr(GArray) standings = sound ? standings_of_bots(ladder) : NULL;
    sound = sound && history_record(ladder, standings, error);
    if (sound && plan->placed)
        plan->placed(plan->context);
    if (!schedule_finish(&schedule, lanes, sound, error))
        return false;
    *placement = read_placement(ladder, bot, schedule.played);
    return ledger_ok(ledger, error);
}

void placement_clear(Placement *placement) {
    g_clear_pointer(&placement->standings, g_array_unref);
    g_clear_pointer(&placement->best, g_ptr_array_unref);
}
