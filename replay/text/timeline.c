#include "replay/story.h"

#include "replay/tally.h"
#include "support/table.h"

/* A longer story keeps its first and last lines. */
enum { MOST_LINES = 48 };

/* What a bot did on a tick, as a number: an action type, a fault, or an attack with its outcome. */
enum {
    ACT_ZERO_STEP = ACTION_TYPE_COUNT,
    ACT_FAULT,
    ACT_SWING,
    ACT_SHOT = ACT_SWING + STRIKE_OUTCOME_COUNT,
    ACTS = ACT_SHOT + STRIKE_OUTCOME_COUNT
};

/* Ticks without a blow, or ticks on which just the same blows fell. */
typedef struct {
    int first, last;
} Stretch;

static int act_of(const Tick *tick, int side) {
    ActionType type = tick->decisions[side].action.type;
    if (tick->decisions[side].conduct != CONDUCT_GOOD)
        return ACT_FAULT;
    ActionType effect = action_in_effect(&tick->decisions[side].action);
    if (tick_strike(tick, side).outcome == STRIKE_NONE)
        return effect == ACTION_IDLE && type != ACTION_IDLE ? ACT_ZERO_STEP : (int)effect;
    return (type == ACTION_ATTACK_RANGED ? ACT_SHOT : ACT_SWING) +
           (int)tick_strike(tick, side).outcome;
}

char *story_act(const Tick *tick, int side) {
    static const char *const misses[STRIKE_OUTCOME_COUNT] = {[STRIKE_NO_AMMUNITION] =
                                                                 "no ammunition",
                                                             [STRIKE_COOLDOWN] = "cooling down",
                                                             [STRIKE_RANGE] = "out of range",
                                                             [STRIKE_AIM] = "badly aimed"};
    int act = act_of(tick, side);
    TickEvent strike = tick_strike(tick, side);
    const char *attack =
        ACTION_TABLE[act >= ACT_SHOT ? ACTION_ATTACK_RANGED : ACTION_ATTACK_MELEE].blow;
    if (act == ACTION_DEFEND && tick_strike(tick, 1 - side).outcome == STRIKE_HIT)
        return g_strdup("defends in vain (back not turned)");
    if (act == ACT_ZERO_STEP)
        return g_strdup("stands still (dx and dy are 0)");
    if (act <= ACT_FAULT)
        return g_strdup(act == ACT_FAULT ? "faults" : ACTION_TABLE[act].told);
    if (strike_landed(strike.outcome))
        return g_strdup_printf(strike.outcome == STRIKE_HIT ? "%s hits for %s"
                                                             : "%s is blocked, for %s",
                               attack, story_amount(strike.damage).text);
    return g_strdup_printf("%s misses (%s)", attack, misses[strike.outcome]);
}

static bool continues(const Tick *previous, const Tick *tick) {
    if (!tick_has_blow(previous) && !tick_has_blow(tick))
        return true;
    return act_of(previous, 0) == act_of(tick, 0) && act_of(previous, 1) == act_of(tick, 1);
}

static GArray *find_stretches(const Replay *replay) {
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    for (int tick = 0; tick < replay_length(replay); tick++) {
        if (tick > 0 && continues(replay_tick(replay, tick - 1), replay_tick(replay, tick)))
            g_array_index(stretches, Stretch, stretches->len - 1).last = tick;
        else
            g_array_append_vals(stretches, &(Stretch){tick, tick}, 1);
    }
    return stretches;
}

static void add_acts(Table *table, const Replay *replay, Stretch stretch, int side) {
    int counts[ACTS] = {0};
    for (int tick = stretch.first; tick <= stretch.last; tick++)
        counts[act_of(replay_tick(replay, tick), side)]++;
    g_autoptr(GString) acts = g_string_new(NULL);
    for (int tick = stretch.first; tick <= stretch.last; tick++) {
        int *count = &counts[act_of(replay_tick(replay, tick), side)];
        if (*count == 0)
            continue;
        g_autofree char *act = story_act(replay_tick(replay, tick), side);
        g_string_append_printf(acts, "%s%s", acts->len ? ", " : "", act);
        if (*count > 1)
            g_string_append_printf(acts, " ×%d", *count);
        /* A fault or a miss is worth looking up. */
        if (*count <= stretch.last - stretch.first && count >= &counts[ACT_FAULT])
            g_string_append_printf(acts, *count > 1 ? " from tick %d" : " on tick %d", tick);
        *count = 0;
    }
    table_add(table, "%s", acts->str);
}

static void add_stretch(Table *table, const Replay *replay, Stretch stretch) {
    const Fighter *after = replay_tick(replay, stretch.last)->after.fighters;
    if (stretch.first == stretch.last)
        table_add(table, "%d", stretch.first);
    else
        table_add(table, "%d-%d", stretch.first, stretch.last);
    table_add(table, "%s:%s", story_amount(after[0].hp).text, story_amount(after[1].hp).text);
    table_add(table, "%.1f", vector_distance(after[0].position, after[1].position));
    for (int side = 0; side < SIDES; side++)
        add_acts(table, replay, stretch, side);
}

void story_timeline(GString *out, const Replay *replay) {
    g_autoptr(GArray) stretches = find_stretches(replay);
    g_autofree char *heading = g_strdup_printf(">ticks\t>HP\t>apart\tA: %s\tB: %s",
                                               replay->bots[0].name, replay->bots[1].name);
    g_autoptr(Table) table = table_new(heading);
    for (guint i = 0; i < stretches->len; i++) {
        Stretch stretch = g_array_index(stretches, Stretch, i);
        if (i == MOST_LINES / 2 && stretches->len > MOST_LINES) {
            i = stretches->len - MOST_LINES / 2;
            stretch.last = g_array_index(stretches, Stretch, i).last;
        }
        add_stretch(table, replay, stretch);
    }
    if (stretches->len > 0)
        table_render(table, out, false);
}
