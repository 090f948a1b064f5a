#include "ladder/schedule.h"

#include "ledger/archive.h"
#include "ledger/bots.h"

#include <math.h>

/* Other writers wait for a transaction, so a long plan commits as it goes. */
enum { PAIRINGS_A_TRANSACTION = 2000 };

/* The letter of a game that a lane has taken. It is never stored. */
#define UNDER_WAY '*'

static gint64 seed_of(const Contest *contest, int game) {
    return g_array_index(contest->seeds, gint64, game / SIDES);
}

/* In the even games the lower entrant is side A. */
static Entrant *entrant_on(const Contest *contest, const Pairing *pairing, int game, int side) {
    return contest_entrant(contest, (game + side) % SIDES == 0 ? pairing->low : pairing->high);
}

/* Counts a game in the ledger, and gives its letter. */
static char count_game(const Contest *contest, Pairing *pairing, int game,
                       const KnownGame *result) {
    int low_side = game % SIDES;
    char letter[] = {result->winner == WINNER_DRAW     ? 'd'
                     : (int)result->winner == low_side ? 'w'
                                                       : 'l',
                     '\0'};
    PairingRow row = {contest_entrant(contest, pairing->low)->source,
                      contest_entrant(contest, pairing->high)->source, letter,
                      llround(1000 * (low_side == 0 ? result->margin : -result->margin))};
    pairing->margin += row.margin;
    if (contest->season) {
        ledger_add_pairing(contest->ledger, contest->season, row.low, row.high,
                           contest_games(contest));
        ledger_count_game(contest->ledger, contest->season, &row, game);
    }
    return letter[0];
}

/* The matches with the same sides as one game, on its seed or any later one up to `last`'s. */
static void search(Schedule *schedule, const Pairing *pairing, int game, int last) {
    const Contest *contest = schedule->contest;
    GameSearch wanted = {{entrant_on(contest, pairing, game, 0)->source,
                          entrant_on(contest, pairing, game, 1)->source},
                         contest->rule_set,
                         contest->rules.revision,
                         seed_of(contest, game),
                         seed_of(contest, last)};
    ledger_known_games(contest->ledger, &wanted, schedule->known);
}

/* The oldest match counts, so that playing one again and again cannot choose a result. */
static void reuse_known(Schedule *schedule, Pairing *pairing, int first_game) {
    char *outcomes = contest_outcomes(schedule->contest, pairing);
    search(schedule, pairing, first_game, schedule->games - 1);
    guint next = 0;
    for (int game = first_game; game < schedule->games && next < schedule->known->len;) {
        const KnownGame *known = &g_array_index(schedule->known, KnownGame, next);
        gint64 seed = seed_of(schedule->contest, game);
        if (known->seed == seed && outcomes[game] == '.')
            outcomes[game] = count_game(schedule->contest, pairing, game, known);
        if (known->seed < seed)
            next++;
        else
            game += SIDES;
    }
}

static int games_left(const Schedule *schedule, const Pairing *pairing) {
    const char *outcomes = contest_outcomes(schedule->contest, pairing);
    int left = 0;
    for (int game = 0; game < schedule->games; game++)
        left += outcomes[game] == '.';
    return left;
}

static bool list_unplayed(Schedule *schedule, const GArray *pairings, GError **error) {
    Contest *contest = schedule->contest;
    ledger_begin(contest->ledger);
    for (guint i = 0, searched = 0; i < (pairings ? pairings : contest->pairings)->len; i++) {
        guint index = pairings ? g_array_index(pairings, guint, i) : i;
        Pairing *pairing = contest_pairing(contest, index);
        if (games_left(schedule, pairing) == 0)
            continue;
        for (int first_game = 0; first_game < SIDES; first_game++)
            reuse_known(schedule, pairing, first_game);
        schedule->count += games_left(schedule, pairing);
        if (games_left(schedule, pairing) > 0)
            g_array_append_val(schedule->pairings, index);
        if (++searched % PAIRINGS_A_TRANSACTION == 0 && !ledger_pause(contest->ledger, error))
            return false;
    }
    return ledger_commit(contest->ledger, error);
}

static int speed_of(const Contest *contest, guint index) {
    const Pairing *pairing = contest_pairing(contest, index);
    return MAX(g_atomic_int_get(&contest_entrant(contest, pairing->low)->speed),
               g_atomic_int_get(&contest_entrant(contest, pairing->high)->speed));
}

static int compare_speeds(const void *a, const void *b, void *contest) {
    return speed_of(contest, *(const guint *)a) - speed_of(contest, *(const guint *)b);
}

static bool load_bots(Schedule *schedule, GError **error) {
    const Contest *contest = schedule->contest;
    for (guint i = 0; i < schedule->pairings->len; i++)
        for (int side = 0; side < SIDES; side++) {
            Entrant *entrant = entrant_on(
                contest, contest_pairing(contest, g_array_index(schedule->pairings, guint, i)), 0,
                side);
            entrant->bot =
                entrant->bot ? entrant->bot : ledger_load_bot(contest->ledger, entrant->row, error);
            if (!entrant->bot)
                return false;
        }
    return true;
}

Schedule schedule_begin(Contest *contest, int games) {
    return (Schedule){.contest = contest,
                      .games = MIN(games, contest_games(contest)),
                      .pairings = g_array_new(FALSE, FALSE, sizeof(guint)),
                      .known = g_array_new(FALSE, FALSE, sizeof(KnownGame))};
}

static void rewind_to(Schedule *schedule, int speed) {
    schedule->speed = speed;
    schedule->place = 0;
    schedule->game = 0;
}

bool schedule_plan(Schedule *schedule, const GArray *pairings, GError **error) {
    g_array_set_size(schedule->pairings, 0);
    schedule->count = 0;
    rewind_to(schedule, SLOWEST_CLASS);
    if (!list_unplayed(schedule, pairings, error))
        return false;
    g_array_sort_with_data(schedule->pairings, compare_speeds, schedule->contest);
    return load_bots(schedule, error);
}

void schedule_clear(Schedule *schedule) {
    g_clear_pointer(&schedule->pairings, g_array_unref);
    g_clear_pointer(&schedule->known, g_array_unref);
}

gint64 schedule_left(const Schedule *schedule, int speed) {
    gint64 left = 0;
    for (guint place = 0; place < schedule->pairings->len; place++) {
        guint index = g_array_index(schedule->pairings, guint, place);
        if (speed_of(schedule->contest, index) <= speed)
            left += games_left(schedule, contest_pairing(schedule->contest, index));
    }
    return left;
}

bool schedule_next(Schedule *schedule, Fixture *fixture) {
    const Contest *contest = schedule->contest;
    for (; schedule->place < schedule->pairings->len; schedule->place++, schedule->game = 0) {
        guint index = g_array_index(schedule->pairings, guint, schedule->place);
        const Pairing *pairing = contest_pairing(contest, index);
        while (schedule->game < schedule->games && speed_of(contest, index) <= schedule->speed) {
            int game = schedule->game++;
            if (contest_outcomes(contest, pairing)[game] != '.')
                continue;
            *fixture = (Fixture){{entrant_on(contest, pairing, game, 0)->bot,
                                  entrant_on(contest, pairing, game, 1)->bot},
                                 &contest->rules,
                                 seed_of(contest, game),
                                 (gint64)index * schedule->games + game,
                                 .counts = true};
            return true;
        }
    }
    return false;
}

static Pairing *pairing_of(const Schedule *schedule, const Fixture *fixture, int *game) {
    *game = (int)(fixture->tag % schedule->games);
    return contest_pairing(schedule->contest, (guint)(fixture->tag / schedule->games));
}

static bool take_fixture(void *context, Fixture *fixture) {
    Schedule *schedule = context;
    int game;
    if (!schedule_next(schedule, fixture))
        return false;
    const Pairing *pairing = pairing_of(schedule, fixture, &game);
    contest_outcomes(schedule->contest, pairing)[game] = UNDER_WAY;
    return true;
}

static bool note_slow(void *context, const SlowMatch *match, GError **error) {
    const Schedule *schedule = context;
    const SlowListener *listener = schedule->listener;
    int game;
    const Pairing *pairing = pairing_of(schedule, &match->fixture, &game);
    for (int side = 0; side < SIDES; side++)
        if (match->expected_us[side] > 0)
            g_atomic_int_set(&entrant_on(schedule->contest, pairing, game, side)->speed,
                             speed_class(match->expected_us[side]));
    return schedule_record_slow(schedule->contest->ledger, match, error) &&
           (!listener || listener->note_slow(listener->context, match, error));
}

bool schedule_record_slow(Ledger *ledger, const SlowMatch *match, GError **error) {
    ledger_begin(ledger);
    for (int side = 0; side < SIDES; side++)
        if (match->expected_us[side] > 0)
            ledger_expect_cost(ledger, match->fixture.bots[side]->source_hash,
                               match->expected_us[side]);
    return ledger_commit(ledger, error);
}

static bool store_replay(void *context, Fight *fight, GError **error) {
    const Schedule *schedule = context;
    bool stored = archive_store(ledger_home(schedule->contest->ledger), fight, false, error);
    g_clear_pointer(&fight->replay, replay_free);
    return stored;
}

static void record_fight(Schedule *schedule, const Fight *fight) {
    Contest *contest = schedule->contest;
    int game;
    Pairing *pairing = pairing_of(schedule, &fight->fixture, &game);
    KnownGame result = {fight->fixture.seed, fight->result.winner,
                        fight->result.hp[0] - fight->result.hp[1]};
    search(schedule, pairing, game, game);
    if (schedule->known->len > 0) { /* a submission beside this run got there first */
        result = g_array_index(schedule->known, KnownGame, 0);
        archive_discard(ledger_home(contest->ledger), fight);
    } else {
        ledger_record_match(contest->ledger, fight, contest->season ? "ladder" : "event");
    }
    contest_outcomes(contest, pairing)[game] = count_game(contest, pairing, game, &result);
}

static bool record_fights(void *context, GPtrArray *fights, GError **error) {
    Schedule *schedule = context;
    Ledger *ledger = schedule->contest->ledger;
    if (!archive_sync(ledger_home(ledger), error))
        return false;
    ledger_begin(ledger);
    for (guint i = 0; i < fights->len; i++)
        record_fight(schedule, fights->pdata[i]);
    schedule->played += fights->len;
    return ledger_commit(ledger, error);
}

static Work work_of(Schedule *schedule, gint64 count, gint64 deadline) {
    return (Work){count,         deadline, take_fixture,    store_replay,
                  record_fights, schedule, schedule->speed, note_slow};
}

bool schedule_play_class(Schedule *schedule, Lanes *lanes, int speed, gint64 deadline,
                         GError **error) {
    rewind_to(schedule, speed);
    Work work = work_of(schedule, schedule_left(schedule, speed), deadline);
    return work.count == 0 || lanes_run(lanes, &work, error);
}

bool schedule_finish(Schedule *schedule, Lanes *lanes, bool sound, GError **error) {
    Work work = work_of(schedule, 0, 0);
    return lanes_finish(lanes, &work, sound ? error : NULL) && sound;
}

bool schedule_play(Schedule *schedule, Lanes *lanes, gint64 deadline, GError **error) {
    bool sound = true;
    for (int speed = 0; sound && speed < SPEED_CLASSES; speed++)
        sound = schedule_play_class(schedule, lanes, speed, deadline, error);
    return schedule_finish(schedule, lanes, sound, error);
}
