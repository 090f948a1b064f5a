#include "replay/story.h"

#include "core/table.h"
#include "replay/tally.h"

/* A timeline with more lines than this keeps its first and last lines, and merges those in the
 * middle into one line. */
enum { MOST_LINES = 48 };

/* What a bot did on a tick, as a number: an action type, a fault, or an attack with its outcome. */
enum {
    ACT_ZERO_STEP = ACTION_TYPE_COUNT,
    ACT_PARRY,
    ACT_FAULT,
    ACT_SWING,
    ACT_SHOT = ACT_SWING + STRIKE_OUTCOME_COUNT,
    ACTS = ACT_SHOT + STRIKE_OUTCOME_COUNT
};

/* A range of ticks that either have no blows, or all have exactly the same blows. */
typedef struct {
    int first, last;
} Stretch;

static int act_of(const Tick *tick, int side) {
    ActionType type = tick->decisions[side].action.type;
    if (tick->decisions[side].conduct != CONDUCT_GOOD)
        return ACT_FAULT;
    if (tick_strike(tick, 1 - side).outcome == STRIKE_PARRIED)
        return ACT_PARRY;
    ActionType effect = action_in_effect(&tick->decisions[side].action);
    if (tick_strike(tick, side).outcome == STRIKE_NONE)
        return effect == ACTION_IDLE && type != ACTION_IDLE ? ACT_ZERO_STEP : (int)effect;
    return (type == ACTION_ATTACK_RANGED ? ACT_SHOT : ACT_SWING) +
           (int)tick_strike(tick, side).outcome;
}

int story_king(const Tick *tick) {
    return events_find(&tick->events, EVENT_HILL, 0)   ? 0
           : events_find(&tick->events, EVENT_HILL, 1) ? 1
                                                       : NO_SIDE;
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
        return strdup(tick->after.hill.ticks_left ? "defends in vain"
                                                  : "defends in vain (back not turned)");
    if (act == ACT_PARRY)
        return strdup("parries");
    if (strike.outcome == STRIKE_PARRIED)
        return strdup("shot is parried");
    if (act == ACT_ZERO_STEP)
        return strdup("stands still (dx and dy are 0)");
    if (act <= ACT_FAULT)
        return strdup(act == ACT_FAULT ? "faults" : ACTION_TABLE[act].told);
    if (strike_landed(strike.outcome))
        return text_format(strike.outcome == STRIKE_HIT ? "%s hits for %s"
                                                        : "%s is blocked, for %s",
                           attack, story_amount(strike.damage).text);
    return text_format("%s misses (%s)", attack, misses[strike.outcome]);
}

static bool continues(const Tick *previous, const Tick *tick) {
    if (story_king(previous) != story_king(tick))
        return false;
    if (!tick_has_blow(previous) && !tick_has_blow(tick))
        return true;
    return act_of(previous, 0) == act_of(tick, 0) && act_of(previous, 1) == act_of(tick, 1);
}

static Stretch *find_stretches(const Replay *replay) {
    Stretch *stretches = NULL;
    for (int tick = 0; tick < replay_length(replay); tick++) {
        if (tick > 0 && continues(replay_tick(replay, tick - 1), replay_tick(replay, tick)))
            stretches[arrlen(stretches) - 1].last = tick;
        else
            arrput(stretches, ((Stretch){tick, tick}));
    }
    return stretches;
}

static void add_acts(Table *table, const Replay *replay, Stretch stretch, int side) {
    int counts[ACTS] = {0};
    for (int tick = stretch.first; tick <= stretch.last; tick++)
        counts[act_of(replay_tick(replay, tick), side)]++;
    Collector text;
    FILE *acts = collector_open(&text);
    for (int tick = stretch.first; tick <= stretch.last; tick++) {
        int *count = &counts[act_of(replay_tick(replay, tick), side)];
        if (*count == 0)
            continue;
        OWNED char *act = story_act(replay_tick(replay, tick), side);
        fprintf(acts, "%s%s", ftell(acts) ? ", " : "", act);
        if (*count > 1)
            fprintf(acts, " ×%d", *count);
        /* Print the tick of a fault or a miss, since the reader may want to look it up. */
        if (*count <= stretch.last - stretch.first && count >= &counts[ACT_FAULT])
            fprintf(acts, *count > 1 ? " from tick %d" : " on tick %d", tick);
        *count = 0;
    }
    int held = 0;
    for (int tick = stretch.first; tick <= stretch.last; tick++)
        held += story_king(replay_tick(replay, tick)) == side;
    if (held > 0)
        fprintf(acts, "; holds the hill for %s",
                story_amount(held * replay->rules.hill_damage).text);
    OWNED char *cell = collector_close(&text);
    table_add(table, "%s", cell);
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

void story_timeline(FILE *out, const Replay *replay) {
    Stretch *stretches = find_stretches(replay);
    OWNED char *heading = text_format(">ticks\t>HP\t>apart\tA: %s\tB: %s", replay->bots[0].name,
                                      replay->bots[1].name);
    Table *table = table_new(heading);
    for (int i = 0; i < arrlen(stretches); i++) {
        Stretch stretch = stretches[i];
        if (i == MOST_LINES / 2 && arrlen(stretches) > MOST_LINES) {
            i = arrlen(stretches) - MOST_LINES / 2;
            stretch.last = stretches[i].last;
        }
        add_stretch(table, replay, stretch);
    }
    if (arrlen(stretches) > 0)
        table_render(table, out, false);
    table_free(table);
    arrfree(stretches);
}
