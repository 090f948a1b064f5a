/* Holds every remark of many matches against their ticks, for as long as it shows. */
#include "film/film.h"
#include "planned.h"

#include "testing.h"

#include <string.h>

enum { MATCHES = 600 };

/* A remark about `side`, made after the tick `made`, and still up as the tick `last` plays. */
typedef struct {
    const Replay *replay;
    int side, made, last;
} Showing;

static StrikeOutcome strike(const Showing *shown, int tick, int side) {
    return tick_strike(replay_tick(shown->replay, tick), side).outcome;
}

static double hp(const Showing *shown, int tick, int side) {
    return replay_before(shown->replay, tick + 1)[side].hp;
}

static bool bled_first(const Showing *shown, int side) {
    double whole = shown->replay->rules.starting_hp;
    return hp(shown, shown->made - 1, 0) == whole && hp(shown, shown->made - 1, 1) == whole &&
           hp(shown, shown->made, side) < whole;
}

static bool first_blood(const Showing *shown) {
    return bled_first(shown, 1 - shown->side) && !bled_first(shown, shown->side);
}

static bool both_bled(const Showing *shown) {
    return bled_first(shown, 0) && bled_first(shown, 1);
}

static bool took_the_lead(const Showing *shown) {
    bool ahead = hp(shown, shown->made - 1, shown->side) <=
                 hp(shown, shown->made - 1, 1 - shown->side) + TOLERANCE;
    for (int tick = shown->made; tick <= shown->last; tick++)
        ahead &= hp(shown, tick, shown->side) > hp(shown, tick, 1 - shown->side);
    return ahead;
}

static bool falls_to_next_hit(const Showing *shown) {
    const Rules *rules = &shown->replay->rules;
    for (int tick = shown->made + 1; tick < replay_length(shown->replay); tick++)
        if (strike_landed(strike(shown, tick, 1 - shown->side)))
            return hp(shown, tick, shown->side) == 0;
    return hp(shown, shown->made, shown->side) <= rules->melee_damage;
}

static bool is_not_hit(const Showing *shown) {
    for (int tick = shown->made + 1; tick <= shown->last; tick++)
        if (strike(shown, tick, 1 - shown->side) == STRIKE_HIT)
            return false;
    return true;
}

static bool dodged(const Showing *shown) {
    const Tick *tick = replay_tick(shown->replay, shown->made);
    StrikeOutcome outcome = strike(shown, shown->made, 1 - shown->side);
    return (outcome == STRIKE_AIM || outcome == STRIKE_RANGE) &&
           action_moves(tick->decisions[shown->side].action.type) && is_not_hit(shown);
}

static bool blocked(const Showing *shown) {
    return strike(shown, shown->made, 1 - shown->side) == STRIKE_BLOCKED && is_not_hit(shown);
}

static bool parried(const Showing *shown) {
    return strike(shown, shown->made, 1 - shown->side) == STRIKE_PARRIED;
}

static bool has_the_hill(const Showing *shown) {
    bool alone = true;
    for (int tick = shown->made; tick <= shown->last; tick++)
        for (int side = 0; side < SIDES; side++) {
            double off = vector_distance(replay_before(shown->replay, tick + 1)[side].position,
                                         replay_world(shown->replay, tick)->hill.centre);
            alone &= (off <= shown->replay->rules.hill_radius) == (side == shown->side);
        }
    return alone;
}

static bool hill_moved(const Showing *shown) {
    return replay_world(shown->replay, shown->made - 1)->hill.centre.x !=
           replay_world(shown->replay, shown->made)->hill.centre.x;
}

static bool faulted(const Showing *shown) {
    return replay_tick(shown->replay, shown->made)->decisions[shown->side].conduct != CONDUCT_GOOD;
}

static bool is_on_a_streak(const Showing *shown) {
    int hits = 0;
    for (int tick = shown->last; tick >= 0 && hits < 5; tick--) {
        StrikeOutcome own = strike(shown, tick, shown->side);
        if ((own != STRIKE_NONE && own != STRIKE_HIT) ||
            strike_landed(strike(shown, tick, 1 - shown->side)))
            return false;
        hits += own == STRIKE_HIT && tick <= shown->made;
    }
    return hits == 5;
}

static bool is_empty(const Showing *shown, int side) {
    return replay_before(shown->replay, shown->made)[side].uses == 1 &&
           replay_before(shown->replay, shown->made + 1)[side].uses == 0;
}

static bool fired_last_shot(const Showing *shown) {
    return is_empty(shown, shown->side);
}

static bool both_fired(const Showing *shown) {
    return is_empty(shown, 0) && is_empty(shown, 1);
}

static bool is_near_the_limit(const Showing *shown) {
    return shown->replay->rules.max_ticks - (shown->made + 1) == 50;
}

static bool ended_by(const Showing *shown, Reason reason) {
    return shown->made == replay_length(shown->replay) - 1 &&
           shown->replay->result.reason == reason;
}

static bool timed_out(const Showing *shown) {
    return ended_by(shown, REASON_TICK_LIMIT);
}

static bool is_down(const Showing *shown) {
    return ended_by(shown, REASON_KNOCKOUT) && hp(shown, shown->made, shown->side) == 0;
}

static bool both_down(const Showing *shown) {
    return is_down(shown) && hp(shown, shown->made, 1 - shown->side) == 0;
}

static bool forfeited(const Showing *shown) {
    return ended_by(shown, REASON_FORFEIT) && faulted(shown);
}

static const struct {
    const char *words;
    bool (*is_true)(const Showing *shown);
} KINDS[] = {{"First blood to", first_blood},
             {"on both sides", both_bled},
             {"takes the lead", took_the_lead},
             {"One more hit", falls_to_next_hit},
             {"steps out", dodged},
             {"blocks", blocked},
             {"parried", parried},
             {"has the hill", has_the_hill},
             {"hill has moved", hill_moved},
             {"faults", faulted},
             {"lands 5 in a row", is_on_a_streak},
             {"fires its last", fired_last_shot},
             {"Both have fired", both_fired},
             {"The last 50", is_near_the_limit},
             {"Time is up", timed_out},
             {"is down", is_down},
             {"Both are down", both_down},
             {"forfeit", forfeited}};

static Action scrappy(const Match *match, int side, uint64_t *random) {
    Action toward = approach(match, side);
    bool shy = side == 1 && match->result.ticks / 20 % 3 == 2;
    switch (splitmix64(random) % 16) {
    case 0:
        return (Action){splitmix64(random) % 4 ? ACTION_IDLE : ACTION_TYPE_COUNT};
    case 1:
    case 2:
        return (Action){ACTION_MOVE, .vector = {-toward.vector.y, toward.vector.x}};
    case 3:
    case 4:
    case 5:
    case 6:
        return (Action){shy || (match->rules->parry && splitmix64(random) % 2)
                            ? ACTION_DEFEND
                            : ACTION_ATTACK_MELEE};
    case 7:
    case 8:
        return (Action){shy ? ACTION_DEFEND : ACTION_ATTACK_RANGED};
    default:
        return shy ? (Action){ACTION_ROTATE, .vector = vector_scale(toward.vector, -1)} : toward;
    }
}

/* A swings whenever it can reach, at a bot that stands still. */
static Action one_sided(const Match *match, int side, uint64_t *random) {
    Action toward = approach(match, side);
    if (side == 1 || splitmix64(random) % 2)
        return (Action){ACTION_IDLE};
    return vector_length(toward.vector) > 5
               ? toward
               : (Action){splitmix64(random) % 6 ? ACTION_ATTACK_MELEE : ACTION_ATTACK_RANGED};
}

static Rules rules_for(int seed) {
    static const struct {
        const char *key;
        double value;
    } changes[] = {{"defend_multiplier", 0}, {"starting_hp", 37},   {"ranged_uses", 1},
                   {"max_ticks", 150},       {"forfeit_faults", 1}, {"melee_damage", 25},
                   {"ranged_damage", 0},     {"ranged_uses", 2}};
    Rules rules;
    rules_named(seed % 4 == 1 ? "hill" : seed % 2 ? "brawl" : "standard", &rules);
    if (seed % 9 < (int)G_N_ELEMENTS(changes))
        assert_true(rules_set(&rules, rule_find(changes[seed % 9].key), changes[seed % 9].value));
    return rules;
}

TEST(every_remark_is_true_for_as_long_as_it_shows) {
    int counts[G_N_ELEMENTS(KINDS)] = {0};
    for (int seed = 0; seed < MATCHES; seed++) {
        Rules rules = rules_for(seed);
        g_autoptr(Replay) replay = play(seed % 5 ? scrappy : one_sided, &rules, seed);
        g_autoptr(Film) film = film_new(replay);
        for (int i = 0; i < arrlen(film->remarks); i++) {
            const Remark *remark = &film->remarks[i];
            Showing shown = {replay, strstr(remark->text, "bob") != NULL, remark->from - 1,
                             MIN(remark->until, film->length) - 1};
            size_t kind = 0;
            while (kind < G_N_ELEMENTS(KINDS) && !strstr(remark->text, KINDS[kind].words))
                kind++;
            if (kind == G_N_ELEMENTS(KINDS) || remark->until <= remark->from ||
                !KINDS[kind].is_true(&shown))
                fail_msg("seed %d, ticks %d to %d: %s", seed, shown.made, shown.last, remark->text);
            else
                counts[kind]++;
        }
    }
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++)
        if (counts[kind] == 0)
            fail_msg("no match had the remark '%s'", KINDS[kind].words);
}
