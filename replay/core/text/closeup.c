/* Prints a range of a match's ticks in full numeric detail. */
#include "replay/story.h"

#include "core/table.h"
#include "core/text.h"

#include <math.h>

static double degrees_of(double y, double x) {
    return round(atan2(y, x) * 1800 / M_PI) / 10 + 0.0;
}

static double hundredths(double number) {
    return round(number * 100) / 100 + 0.0;
}

/* Rounds `number`, but keeps enough decimal places for it to stay above `limit`: 5.003 must not be
 * shown as 5.00 if the limit is 5. `scale` sets the coarsest rounding: 100 means two places. */
static double just_over(double number, double limit, double scale) {
    while (scale < 1e12 && round(number * scale) / scale <= limit)
        scale *= 10;
    return round(number * scale) / scale;
}

char *story_miss(const Replay *replay, int index, int side) {
    const Tick *tick = replay_tick(replay, index);
    const Action *action = &tick->decisions[side].action;
    const Fighter *own = &tick->after.fighters[side];
    const Rules *rules = &replay->rules;
    Vector toward = vector_subtract(tick->after.fighters[1 - side].position, own->position);
    double reach = action->type == ACTION_ATTACK_RANGED ? rules->ranged_range : rules->melee_range;
    double away = just_over(vector_length(toward), reach, 100);
    double off = atan2(vector_cross(own->facing, toward), vector_dot(own->facing, toward));
    switch (tick_strike(tick, side).outcome) {
    case STRIKE_RANGE:
        return text_format(away == hundredths(away) ? ": %.2f away, and the attack reaches %.15g"
                                                    : ": %.15g away, and the attack reaches %.15g",
                           away, reach);
    case STRIKE_AIM:
        return text_format(": %.15g° off, and the cone is %.15g°",
                           just_over(fabs(off) * 180 / M_PI, rules->cone_degrees, 10),
                           rules->cone_degrees);
    case STRIKE_COOLDOWN: {
        int early = replay_before(replay, index)[side].cooldown;
        return text_format(": %d tick%s too early", early, plural(early));
    }
    default:
        return strdup("");
    }
}

/* Returns the vector of the bot's action or, for an attack, by how much the attack missed. */
static char *detail_of(const Replay *replay, int index, int side) {
    const Action *action = &replay_tick(replay, index)->decisions[side].action;
    return action_has_vector(action->type)
               ? text_format(": dx %g, dy %g", hundredths(action->vector.x),
                             hundredths(action->vector.y))
               : story_miss(replay, index, side);
}

static void add_side(Table *table, const Replay *replay, int index, int side) {
    const Tick *tick = replay_tick(replay, index);
    const Fighter *own = &tick->after.fighters[side];
    OWNED char *act = story_act(tick, side);
    OWNED char *detail = detail_of(replay, index, side);
    table_add(table, "%d", index);
    table_add(table, "%c", 'A' + side);
    table_add(table, "%.2f", own->position.x);
    table_add(table, "%.2f", own->position.y);
    table_add(table, "%g°", degrees_of(own->facing.y, own->facing.x));
    table_add(table, "%s", story_amount(own->hp).text);
    table_add(table, "%d", own->cooldown);
    table_add(table, "%d", own->uses);
    table_add(table, "%.2f",
              vector_distance(own->position, tick->after.fighters[1 - side].position));
    if (replay->rules.hill_radius > 0)
        table_add(table, "%.2f",
                  vector_distance(own->position, replay_world(replay, index)->hill.centre));
    table_add(table, "%s%s%s%s", act, detail, story_king(tick) == side ? "; holds the hill" : "",
              events_find(&tick->events, EVENT_COLLISION, NO_SIDE) ? "; pushed apart" : "");
}

void story_closeup(FILE *out, const Replay *replay, int first, int last) {
    OWNED char *heading =
        text_format(">tick\t\t>x\t>y\t>facing\t>HP\t>cooldown\t>shots\t>apart\t%s",
                    replay->rules.hill_radius > 0 ? ">from hill\t" : "");
    Table *table = table_new(heading);
    for (int index = first; index <= last; index++)
        for (int side = 0; side < SIDES; side++)
            add_side(table, replay, index, side);
    table_render(table, out, false);
    table_free(table);
    fputs("\nThe numbers are from after each tick. A facing of 0° is toward +x, and "
          "90° toward +y.\n",
          out);
}
