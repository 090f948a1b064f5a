/* Which figures each tick calls for. Each outcome has a look of its own, and a word or a number. */
#include "film/parts.h"

#include "film/misses.h"
#include "replay/story.h"

enum { FADE_TICKS = 5 };

/* Its words give way to the next of its own, and a miss also to the answer, or they would pile up.
 */
static double attack_lasts(const Film *film, int index, int side, bool landed) {
    for (int later = 1; later < FADE_TICKS && index + later < film->length; later++) {
        const Tick *tick = replay_tick(film->replay, index + later);
        if (tick->decisions[side].conduct != CONDUCT_GOOD)
            return later;
        if (tick_strike(tick, side).outcome != STRIKE_NONE ||
            (!landed && tick_strike(tick, 1 - side).outcome != STRIKE_NONE))
            return later + 0.99;
    }
    return FADE_TICKS;
}

static const char *attack_figures(StrikeOutcome outcome, bool shot, bool dodged) {
    switch (outcome) {
    case STRIKE_HIT:
        return shot ? "shot hit" : "swing hit";
    case STRIKE_BLOCKED:
        return shot ? "shot block" : "swing block";
    case STRIKE_RANGE:
    case STRIKE_AIM:
        return dodged ? (shot ? "stray_shot dodge" : "stray_swing dodge")
                      : (shot ? "stray_shot miss" : "stray_swing miss");
    default:
        return "miss";
    }
}

static Cue attack_cue(const Film *film, int index, int side) {
    const Rules *rules = &film->replay->rules;
    const Tick *tick = replay_tick(film->replay, index);
    TickEvent strike = tick_strike(tick, side);
    bool shot = tick->decisions[side].action.type != ACTION_ATTACK_MELEE,
         landed = strike_landed(strike.outcome);
    double apart =
        vector_distance(tick->after.fighters[0].position, tick->after.fighters[1].position);
    Cue cue = {index, side, attack_lasts(film, index, side, landed),
               !shot    ? rules->melee_range - rules->bot_radius / 2
               : landed ? apart
                        : rules->ranged_range,
               attack_figures(strike.outcome, shot, miss_is_dodge(film->replay, index, side))};
    if (landed)
        snprintf(cue.words, sizeof cue.words, "%s−%s",
                 strike.outcome == STRIKE_BLOCKED ? "blocked " : "",
                 story_amount(strike.damage).text);
    else
        snprintf(cue.words, sizeof cue.words, "%s", miss_word(film->replay, index, side));
    return cue;
}

void film_set_cues(Film *film) {
    for (int index = 0; index < film->length; index++)
        for (int side = 0; side < SIDES; side++) {
            const Tick *tick = replay_tick(film->replay, index);
            if (tick->decisions[side].conduct != CONDUCT_GOOD)
                arrput(film->cues, ((Cue){index, side, 1, 0, "fault", "fault"}));
            else if (tick->decisions[side].action.type == ACTION_DEFEND)
                arrput(film->cues, ((Cue){index, side, 1, 0, "shield"}));
            else if (tick_strike(tick, side).outcome != STRIKE_NONE)
                arrput(film->cues, attack_cue(film, index, side));
        }
    for (int side = 0; side < SIDES && film->end > film->length; side++)
        if (film->replay->result.hp[side] == 0)
            arrput(film->cues,
                   ((Cue){film->length, side, film->end - film->length, 0, "blast shards"}));
}
