#include "contest/schedule.h"

#include "ledger/archive.h"
#include "ledger/seasons.h"
#include "ledger/sources.h"

#include <math.h>
#include <string.h>

/* An open transaction blocks other writers, so planning commits after this many pairings. */
enum { PAIRINGS_A_TRANSACTION = 2000 };

/* How far ahead in the list of pairings a lane looks for one that includes a bot from its last
 * match. */
enum { LOOK_AHEAD = 256 };

/* The outcome letter of a match that a lane is still playing. It is never stored in the ledger. */
#define UNDER_WAY '*'

static gint64 seed_of(const Contest *contest, int slot) {
    return g_array_index(contest->seeds, gint64, slot / SIDES);
}

/* In even-numbered slots, the pairing's `low` entrant plays side A. */
static Entrant *entrant_on(const Contest *contest, const Pairing *pairing, int slot, int side) {
    return contest_entrant(contest, (slot + side) % SIDES == 0 ? pairing->low : pairing->high);
}

/* Adds a match's result to the pairing and, for the ladder, to the ledger. Returns the match's
 * outcome letter. */
static char count_match(const Contest *contest, Pairing *pairing, int slot,
                        const KnownMatch *result) {
    int low_side = slot % SIDES;
    char letter[] = {contest_letter(result->winner, low_side), '\0'};
    PairingRow row = {.low = contest_entrant(contest, pairing->low)->source,
                      .high = contest_entrant(contest, pairing->high)->source,
                      .outcomes = letter,
                      .margin = llround(1000 * (low_side == 0 ? result->margin : -result->margin))};
    pairing->margin += row.margin;
    pairing->exact_margin += low_side == 0 ? result->margin : -result->margin;
    if (contest->season) {
        ledger_add_pairing(contest->ledger, contest->season, row.low, row.high,
                           contest_slots(contest));
        ledger_count_match(contest->ledger, contest->season, &row, slot);
    }
    return letter[0];
}

/* Fills `schedule->known` with the pairing's recorded matches whose seeds lie between the seeds of
 * `slot` and `last`, inclusive. Only matches with the bots on the same sides as in `slot` are
 * included. */
static void search(Schedule *schedule, const Pairing *pairing, int slot, int last) {
    const Contest *contest = schedule->contest;
    MatchSearch wanted = {.sources = {entrant_on(contest, pairing, slot, 0)->source,
                                      entrant_on(contest, pairing, slot, 1)->source},
                          .rule_set = contest->rule_set,
                          .revision = contest->rules.revision,
                          .least_seed = seed_of(contest, slot),
                          .most_seed = seed_of(contest, last),
                          .for_ladder = contest->season != 0};
    ledger_known_matches(contest->ledger, &wanted, schedule->known);
}

/* Fills unplayed slots from matches that the ledger already has. If a match was played more than
 * once, the oldest result is used, so that nobody can replay a match until they like the result. */
static void reuse_known(Schedule *schedule, Pairing *pairing, int first_slot) {
    char *outcomes = contest_outcomes(schedule->contest, pairing);
    search(schedule, pairing, first_slot, schedule->slots - 1);
    guint next = 0;
    for (int slot = first_slot; slot < schedule->slots && next < schedule->known->len;) {
        const KnownMatch *known = &g_array_index(schedule->known, KnownMatch, next);
        gint64 seed = seed_of(schedule->contest, slot);
        if (known->seed == seed && outcomes[slot] == '.')
            outcomes[slot] = count_match(schedule->contest, pairing, slot, known);
        if (known->seed < seed)
            next++;
        else
            slot += SIDES;
    }
}

static int slots_left(const Schedule *schedule, const Pairing *pairing) {
    const char *outcomes = contest_outcomes(schedule->contest, pairing);
    int left = 0;
    for (int slot = 0; slot < schedule->slots; slot++)
        left += outcomes[slot] == '.';
    return left;
}

static bool list_unplayed(Schedule *schedule, const GArray *pairings, GError **error) {
    Contest *contest = schedule->contest;
    ledger_begin(contest->ledger);
    for (guint i = 0, searched = 0; i < (pairings ? pairings : contest->pairings)->len; i++) {
        guint index = pairings ? g_array_index(pairings, guint, i) : i;
        Pairing *pairing = contest_pairing(contest, index);
        if (slots_left(schedule, pairing) == 0)
            continue;
        for (int first_slot = 0; first_slot < SIDES; first_slot++)
            reuse_known(schedule, pairing, first_slot);
        schedule->count += slots_left(schedule, pairing);
        if (slots_left(schedule, pairing) > 0)
            g_array_append_val(schedule->pairings, index);
        if (++searched % PAIRINGS_A_TRANSACTION == 0 && !ledger_pause(contest->ledger, error))
            return false;
    }
    return ledger_commit(contest->ledger, error);
}

static int tier_of(const Contest *contest, guint index) {
    const Pairing *pairing = contest_pairing(contest, index);
    return MAX(g_atomic_int_get(&contest_entrant(contest, pairing->low)->tier),
               g_atomic_int_get(&contest_entrant(contest, pairing->high)->tier));
}

static int compare_tiers(const void *a, const void *b, void *contest) {
    return tier_of(contest, *(const guint *)a) - tier_of(contest, *(const guint *)b);
}

static bool load_bots(Schedule *schedule, GError **error) {
    const Contest *contest = schedule->contest;
    for (guint i = 0; i < schedule->pairings->len; i++)
        for (int side = 0; side < SIDES; side++) {
            Entrant *entrant = entrant_on(
                contest, contest_pairing(contest, g_array_index(schedule->pairings, guint, i)), 0,
                side);
            entrant->bot = entrant->bot ? entrant->bot
                                        : ledger_load_bot(contest->ledger, &entrant->who, error);
            if (!entrant->bot)
                return false;
        }
    return true;
}

Schedule schedule_begin(Contest *contest, int slots) {
    return (Schedule){.contest = contest,
                      .slots = MIN(slots, contest_slots(contest)),
                      .pairings = g_array_new(FALSE, FALSE, sizeof(guint)),
                      .claimed = g_hash_table_new(NULL, NULL),
                      .known = g_array_new(FALSE, FALSE, sizeof(KnownMatch))};
}

static void rewind_to(Schedule *schedule, int tier) {
    schedule->tier = tier;
    schedule->place = schedule->shared_place = 0;
    g_hash_table_remove_all(schedule->claimed);
}

bool schedule_plan(Schedule *schedule, const GArray *pairings, GError **error) {
    g_array_set_size(schedule->pairings, 0);
    schedule->count = 0;
    rewind_to(schedule, SLOWEST_TIER);
    if (!list_unplayed(schedule, pairings, error))
        return false;
    g_array_sort_with_data(schedule->pairings, compare_tiers, schedule->contest);
    return load_bots(schedule, error);
}

void schedule_clear(Schedule *schedule) {
    g_clear_pointer(&schedule->pairings, g_array_unref);
    g_clear_pointer(&schedule->claimed, g_hash_table_unref);
    g_clear_pointer(&schedule->known, g_array_unref);
    g_mutex_clear(&schedule->mutex);
}

gint64 schedule_left(const Schedule *schedule, int tier) {
    gint64 left = 0;
    for (guint place = 0; place < schedule->pairings->len; place++) {
        guint index = g_array_index(schedule->pairings, guint, place);
        if (tier_of(schedule->contest, index) <= tier)
            left += slots_left(schedule, contest_pairing(schedule->contest, index));
    }
    return left;
}

static MatchPlan plan_of(const Schedule *schedule, guint index, int slot) {
    const Contest *contest = schedule->contest;
    const Pairing *pairing = contest_pairing(contest, index);
    MatchPlan plan = {.bots = {entrant_on(contest, pairing, slot, 0)->bot,
                               entrant_on(contest, pairing, slot, 1)->bot},
                      .rules = &contest->rules,
                      .seed = seed_of(contest, slot),
                      .tag = (gint64)index * schedule->slots + slot,
                      .counts = true};
    if (contest->secret)
        match_plan_seed_secretly(&plan, contest->secret);
    return plan;
}

static Pairing *pairing_of(const Schedule *schedule, const MatchPlan *plan, int *slot) {
    *slot = (int)(plan->tag % schedule->slots);
    return contest_pairing(schedule->contest, (guint)(plan->tag / schedule->slots));
}

static guint index_at(const Schedule *schedule, guint place) {
    return g_array_index(schedule->pairings, guint, place);
}

/* Returns true if the pairing has an unstarted match, and is in the current tier or a faster
 * one. */
static bool is_open(const Schedule *schedule, guint index) {
    const char *outcomes =
        contest_outcomes(schedule->contest, contest_pairing(schedule->contest, index));
    return tier_of(schedule->contest, index) <= schedule->tier &&
           memchr(outcomes, '.', (size_t)schedule->slots);
}

static bool is_unclaimed(const Schedule *schedule, guint index) {
    return !g_hash_table_contains(schedule->claimed, GUINT_TO_POINTER(index)) &&
           is_open(schedule, index);
}

static bool keeps_a_bot(const Schedule *schedule, guint index, const MatchPlan *last) {
    const Pairing *pairing = contest_pairing(schedule->contest, index);
    const Bot *one = contest_entrant(schedule->contest, pairing->low)->bot,
              *other = contest_entrant(schedule->contest, pairing->high)->bot;
    return one == last->bots[0] || one == last->bots[1] || other == last->bots[0] ||
           other == last->bots[1];
}

/* Returns the position in `schedule->pairings` of an unclaimed pairing, or else of a claimed
 * pairing that has matches left. Returns the array's length if there is neither. */
static guint choose_place(Schedule *schedule, const MatchPlan *last) {
    guint end = schedule->pairings->len;
    while (schedule->place < end && !is_unclaimed(schedule, index_at(schedule, schedule->place)))
        schedule->place++;
    for (guint place = schedule->place; place < MIN(schedule->place + LOOK_AHEAD, end); place++)
        if (keeps_a_bot(schedule, index_at(schedule, place), last) &&
            is_unclaimed(schedule, index_at(schedule, place)))
            return place;
    if (schedule->place < end)
        return schedule->place;
    while (schedule->shared_place < end &&
           !is_open(schedule, index_at(schedule, schedule->shared_place)))
        schedule->shared_place++;
    return schedule->shared_place;
}

bool schedule_take(Schedule *schedule, MatchPlan *plan) {
    guint index = (guint)(plan->tag / schedule->slots);
    if (!plan->bots[0] || !is_open(schedule, index)) {
        guint place = choose_place(schedule, plan);
        if (place == schedule->pairings->len)
            return false;
        index = index_at(schedule, place);
        g_hash_table_add(schedule->claimed, GUINT_TO_POINTER(index));
    }
    char *outcomes = contest_outcomes(schedule->contest, contest_pairing(schedule->contest, index));
    int slot = 0;
    while (outcomes[slot] != '.')
        slot++;
    outcomes[slot] = UNDER_WAY;
    *plan = plan_of(schedule, index, slot);
    return true;
}

static bool take_plan(void *context, MatchPlan *plan) {
    Schedule *schedule = context;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&schedule->mutex);
    return schedule_take(schedule, plan);
}

static void set_outcome(Schedule *schedule, const MatchPlan *plan, char letter) {
    int slot;
    char *outcomes = contest_outcomes(schedule->contest, pairing_of(schedule, plan, &slot));
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&schedule->mutex);
    outcomes[slot] = letter;
}

static void give_back(void *schedule, const MatchPlan *plan) {
    set_outcome(schedule, plan, '.');
}

static bool note_slow(void *context, const SlowMatch *slow, GError **error) {
    const Schedule *schedule = context;
    const SlowListener *listener = schedule->listener;
    int slot;
    const Pairing *pairing = pairing_of(schedule, &slow->plan, &slot);
    for (int side = 0; side < SIDES; side++)
        if (slow->expected_us[side] > 0)
            g_atomic_int_set(&entrant_on(schedule->contest, pairing, slot, side)->tier,
                             tier_of_cost(slow->expected_us[side]));
    return schedule_record_slow(schedule->contest->ledger, slow, error) &&
           (!listener || listener->note_slow(listener->context, slow, error));
}

bool schedule_record_slow(Ledger *ledger, const SlowMatch *slow, GError **error) {
    ledger_begin(ledger);
    for (int side = 0; side < SIDES; side++)
        if (slow->expected_us[side] > 0)
            ledger_expect_cost(ledger, slow->plan.bots[side]->source_hash, slow->expected_us[side]);
    return ledger_commit(ledger, error);
}

static bool store_replay(void *context, PlayedMatch *match, GError **error) {
    const Schedule *schedule = context;
    bool stored = archive_store(ledger_home(schedule->contest->ledger), match, false, error);
    g_clear_pointer(&match->replay, replay_free);
    return stored;
}

static void record_match(Schedule *schedule, const PlayedMatch *match) {
    Contest *contest = schedule->contest;
    int slot;
    Pairing *pairing = pairing_of(schedule, &match->plan, &slot);
    KnownMatch result = {.seed = match->plan.seed,
                         .winner = match->result.winner,
                         .margin = result_margin(&match->result, 0)};
    search(schedule, pairing, slot, slot);
    if (schedule->known->len > 0) { /* a concurrent submission recorded this match first */
        result = g_array_index(schedule->known, KnownMatch, 0);
        archive_discard(ledger_home(contest->ledger), match);
    } else {
        ledger_record_match(contest->ledger, match, contest->season ? KIND_LADDER : KIND_EVENT);
    }
    set_outcome(schedule, &match->plan, count_match(contest, pairing, slot, &result));
}

static bool record_all(void *context, GPtrArray *matches, GError **error) {
    Schedule *schedule = context;
    Ledger *ledger = schedule->contest->ledger;
    if (!archive_sync(ledger_home(ledger), error))
        return false;
    ledger_begin(ledger);
    for (guint i = 0; i < matches->len; i++)
        record_match(schedule, matches->pdata[i]);
    schedule->played += matches->len;
    if (!ledger_commit(ledger, error))
        return false;
    if (schedule->progressed)
        schedule->progressed(schedule->context, schedule->played, schedule->count);
    return true;
}

static Work work_of(Schedule *schedule, gint64 count, gint64 deadline) {
    return (Work){.count = count,
                  .deadline = deadline,
                  .next = take_plan,
                  .digest = store_replay,
                  .collect = record_all,
                  .context = schedule,
                  .tier = schedule->tier,
                  .note_slow = note_slow,
                  .give_back = give_back};
}

bool schedule_play_tier(Schedule *schedule, Lanes *lanes, int tier, gint64 deadline,
                        GError **error) {
    rewind_to(schedule, tier);
    Work work = work_of(schedule, schedule_left(schedule, tier), deadline);
    return work.count == 0 || lanes_run(lanes, &work, error);
}

bool schedule_finish(Schedule *schedule, Lanes *lanes, bool sound, GError **error) {
    Work work = work_of(schedule, 0, 0);
    return lanes_finish(lanes, &work, sound ? error : NULL) && sound;
}

bool schedule_play(Schedule *schedule, Lanes *lanes, gint64 deadline, GError **error) {
    bool sound = true;
    for (int tier = 0; sound && tier < TIER_COUNT; tier++)
        sound = schedule_play_tier(schedule, lanes, tier, deadline, error);
    return schedule_finish(schedule, lanes, sound, error);
}
