/* Chooses the cues for each tick. A cue names the shapes to draw, which are called figures. Each
 * outcome of an action has its own figures, and may have a word or a number as a label. */
#include "film/parts.h"

#include "film/misses.h"
#include "replay/story.h"

enum { FADE_TICKS = 5 };

/* Returns for how many ticks an attack's cue is shown. So that labels do not pile up, the cue ends
 * at the same bot's next attack or fault. The cue of a miss also ends at the opponent's next
 * attack. */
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
    case STRIKE_PARRIED:
        return "shot parry";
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
    bool arrived = landed || strike.outcome == STRIKE_PARRIED;
    double apart =
        vector_distance(tick->after.fighters[0].position, tick->after.fighters[1].position);
    Cue cue = {.tick = index,
               .side = side,
               .lasts = attack_lasts(film, index, side, arrived),
               .reach = !shot     ? rules->melee_range - rules->bot_radius / 2
                        : arrived ? apart
                                  : rules->ranged_range,
               .figures =
                   attack_figures(strike.outcome, shot, miss_is_dodge(film->replay, index, side))};
    if (landed)
        snprintf(cue.words, sizeof cue.words, "%s−%s",
                 strike.outcome == STRIKE_BLOCKED ? "blocked " : "",
                 story_amount(strike.damage).text);
    else
        snprintf(cue.words, sizeof cue.words, "%s", miss_word(film->replay, index, side));
    return cue;
}

/* The first hill's cues start at tick -1, so that the very first frame shows them too. */
static void cue_hills(Film *film) {
    const Rules *rules = &film->replay->rules;
    for (int index = 0; rules->hill_radius > 0 && index < MAX(film->length, 1);
         index += rules->hill_ticks) {
        const World *world = replay_world(film->replay, index);
        Cue cue = {.tick = index - !index,
                   .side = NO_SIDE,
                   .lasts = rules->hill_ticks + !index,
                   .reach = rules->hill_radius,
                   .figures = "next_hill",
                   .words = "next",
                   .place = world->next_hill};
        arrput(film->cues, cue);
        arrput(film->cues, ((Cue){cue.tick, NO_SIDE, cue.lasts, cue.reach, "hill hill_clock",
                                  "HILL", world->hill.centre}));
        int end = index + rules->hill_ticks;
        if (end >= film->length &&
            end < film->end) /* the last hill stays through a knockout's blast */
            arrput(film->cues, ((Cue){.tick = end,
                                      .side = NO_SIDE,
                                      .lasts = film->end - end,
                                      .reach = cue.reach,
                                      .figures = "hill",
                                      .words = "HILL",
                                      .place = world->hill.centre}));
    }
}

/* While one bot (the king) is alone on the hill, the hill is drawn in that bot's colour. A line
 * runs from the hill to the other bot, labelled with the HP that this bot loses on each tick. */
static void cue_kings(Film *film) {
    const Rules *rules = &film->replay->rules;
    for (int index = 0; index < film->length; index++) {
        const Tick *tick = replay_tick(film->replay, index);
        int king = story_king(tick);
        if (king == NO_SIDE)
            continue;
        Vector hill = replay_world(film->replay, index)->hill.centre;
        Cue drain = {.tick = index,
                     .side = king,
                     .lasts = 1,
                     .reach = vector_distance(hill, tick->after.fighters[1 - king].position),
                     .figures = "tether drain",
                     .place = hill};
        snprintf(drain.words, sizeof drain.words, "−%s a tick",
                 story_amount(rules->hill_damage).text);
        arrput(film->cues, ((Cue){index, king, 1, rules->hill_radius, "held", .place = hill}));
        arrput(film->cues, drain);
    }
}

void film_set_cues(Film *film) {
    cue_hills(film);
    cue_kings(film);
    for (int index = 0; index < film->length; index++)
        for (int side = 0; side < SIDES; side++) {
            const Tick *tick = replay_tick(film->replay, index);
            if (tick->decisions[side].conduct != CONDUCT_GOOD)
                arrput(film->cues, ((Cue){index, side, 1, 0, "fault", "fault"}));
            else if (tick->decisions[side].action.type == ACTION_DEFEND)
                arrput(film->cues, ((Cue){index, side, 1, 0,
                                          film->replay->rules.parry ? "shield guard" : "shield"}));
            else if (tick_strike(tick, side).outcome != STRIKE_NONE)
                arrput(film->cues, attack_cue(film, index, side));
        }
    for (int side = 0; side < SIDES && film->end > film->length; side++)
        if (film->replay->result.hp[side] == 0)
            arrput(film->cues,
                   ((Cue){film->length, side, film->end - film->length, 0, "blast shards"}));
}
