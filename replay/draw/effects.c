#include "draw/effects.h"

#include "film/misses.h"
#include "replay/story.h"

#include <math.h>
#include <string.h>

enum { FADE_TICKS = 5, SPARKS = 8, SHARDS = 14 };

/* One side's attack. Its age is 1 at the moment that it lands or misses. */
typedef struct {
    int tick, side;
    double age;
    TickEvent strike;
    Pose own, other;
} Attack;

/* False if that side has made none in the last few ticks, or none as old as this. */
static bool latest_attack(const Stage *stage, int side, double least_age, Attack *attack) {
    int tick = (int)fmin(ceil(stage->position) - 1, stage->film->length - 1);
    for (; tick >= 0 && stage->position - tick < FADE_TICKS; tick--) {
        TickEvent strike = tick_strike(replay_tick(stage->replay, tick), side);
        if (strike.outcome == STRIKE_NONE || stage->position - tick < least_age)
            continue;
        *attack = (Attack){tick,
                           side,
                           stage->position - tick,
                           strike,
                           stage_pose(stage, tick + 1, side),
                           stage_pose(stage, tick + 1, 1 - side)};
        return true;
    }
    return false;
}

static void draw_attack(const Stage *stage, const Attack *attack, ActionType type) {
    const Rules *rules = &stage->replay->rules;
    StrikeOutcome outcome = attack->strike.outcome;
    Pose own = attack->own;
    double grown = fmin(attack->age, 1), radius = stage_radius(stage),
           width = fmin(radius, 24 * stage->zoom) * (strike_landed(outcome) ? 0.5 : 0.18);
    if (type == ACTION_ATTACK_MELEE)
        trace_arc(
            stage->pen, own,
            fmax(stage_pixels(stage, rules->melee_range - rules->bot_radius / 2), 1.7 * radius),
            -0.6, 1.2 * grown - 0.6);
    else if (strike_landed(outcome))
        trace_line(
            stage->pen, own.at,
            vector_add(own.at, vector_scale(vector_subtract(attack->other.at, own.at), grown)));
    else if (outcome == STRIKE_RANGE || outcome == STRIKE_AIM)
        trace_line(
            stage->pen, own.at,
            point_ahead(own.at, own.angle, grown * stage_pixels(stage, rules->ranged_range)));
    else
        return;
    cairo_set_dash(stage->pen, (double[]){width, 3 * width}, strike_landed(outcome) ? 0 : 2, 0);
    outline(stage->pen, ink_of(attack->side), 1, width);
    if (strike_landed(outcome))
        outline(stage->pen, INK_WHITE, 1, width * 0.4);
    cairo_set_dash(stage->pen, NULL, 0, 0);
}

void effects_draw_attacks(const Stage *stage, ActionType type) {
    Attack attack;
    for (int side = 0; side < SIDES; side++)
        if (latest_attack(stage, side, 0, &attack) && attack.age < 1.8 &&
            replay_tick(stage->replay, attack.tick)->decisions[side].action.type == type)
            draw_attack(stage, &attack, type);
}

/* What befell a side goes on its far side from the other, and what it did wrong nearer the floor.
 */
static void write_beside(const Stage *stage, int side, double lift, Lettering lettering,
                         const char *text) {
    Vector at = stage_pose(stage, stage->position, side).at,
           other = stage_pose(stage, stage->position, 1 - side).at;
    double radius = stage_radius(stage), half = lettering.size * 0.38 * (double)strlen(text);
    Vector apart = vector_subtract(at, other);
    bool stacked = fabs(apart.y) > fabs(apart.x) && vector_length(apart) < 7 * radius;
    double away = apart.x < 0 ? -1 : 1, reach = radius + lettering.size;
    Vector middle =
        stacked ? (Vector){at.x + (side ? 1 : -1) * (radius + 4 + half), at.y - lift * reach / 2}
                : (Vector){at.x + away * fmax(half - radius * 0.8, 0), at.y - lift * reach};
    const Box *frame = &stage->box;
    Box box = {
        CLAMP(middle.x, frame->x + half, frame->x + frame->width - half) - 2 * half - 8,
        CLAMP(middle.y - lettering.size, frame->y, frame->y + frame->height - 2 * lettering.size),
        4 * half + 16, 2 * lettering.size};
    lettering.bold = lettering.edged = true;
    lettering.align = ALIGN_CENTRE;
    write_text(stage->pen, box, lettering, "%s", text);
}

static void draw_sparks(const Stage *stage, const Attack *attack, double faded) {
    double radius = stage_radius(stage);
    for (int spark = 0; spark < SPARKS && faded < 0.4; spark++) {
        double angle = attack->tick + spark * 2 * G_PI / SPARKS;
        trace_line(stage->pen, point_ahead(attack->other.at, angle, radius * (1.2 + 2 * faded)),
                   point_ahead(attack->other.at, angle, radius * (1.6 + 2 * faded)));
        outline(stage->pen, ink_of(attack->side), 1, 3 * stage->zoom);
    }
}

static void draw_outcome(const Stage *stage, const Attack *attack) {
    double faded = (attack->age - 1) / (FADE_TICKS - 1), zoom = stage->zoom;
    int victim = 1 - attack->side;
    bool blocked = attack->strike.outcome == STRIKE_BLOCKED;
    if (strike_landed(attack->strike.outcome)) {
        g_autofree char *text = g_strconcat(blocked ? "blocked −" : "−",
                                            story_amount(attack->strike.damage).text, NULL);
        if (!blocked)
            draw_sparks(stage, attack, faded);
        write_beside(stage, victim, 1 + faded / 2,
                     (Lettering){(blocked ? 16 : 24) * zoom, blocked ? INK_TEXT : ink_of(victim)},
                     text);
    } else if (miss_is_dodge(stage->replay, attack->tick, attack->side)) {
        trace_arc(stage->pen, stage_pose(stage, attack->tick, victim), stage_radius(stage), 0,
                  2 * G_PI);
        outline(stage->pen, ink_of(victim), faded < 0.5 ? 0.6 : 0, 2 * zoom);
        write_beside(stage, victim, 1, (Lettering){16 * zoom, ink_of(victim)}, "dodged");
    } else {
        write_beside(stage, attack->side, -1, (Lettering){14 * zoom, INK_DIM},
                     miss_word(stage->replay, attack->tick, attack->side));
    }
}

/* A miss gives way to the answer to it, or the words would pile up. */
static bool is_answered_miss(const Stage *stage, const Attack *attack) {
    Attack answer;
    return !strike_landed(attack->strike.outcome) &&
           latest_attack(stage, 1 - attack->side, 1, &answer) && answer.tick > attack->tick;
}

static void draw_blast(const Stage *stage, int side, double share) {
    Pose pose = stage_pose(stage, stage->position, side);
    double radius = stage_radius(stage), flown = 1 - pow(1 - share, 3);
    trace_arc(stage->pen, pose, radius * (1.2 + 6 * flown), 0, 2 * G_PI);
    outline(stage->pen, INK_WHITE, share < 0.6, 14 * stage->zoom * (0.65 - fmin(share, 0.6)));
    for (int shard = 0; shard < SHARDS; shard++) {
        double angle = shard * 2.4, far = radius * (1 + flown * (0.6 + (shard % 5) * 0.4));
        Vector at = point_ahead(pose.at, angle, far);
        trace_line(stage->pen, at, point_ahead(at, angle + 5 * flown + shard, radius * 0.22));
        outline(stage->pen, shard % 3 ? ink_of(side) : INK_STEEL, 1, radius * 0.16);
    }
}

/* In the half of the stage that the fighters are not in. */
static void draw_stamp(const Stage *stage) {
    const Box *box = &stage->box;
    double y =
        (stage_pose(stage, stage->position, 0).at.y + stage_pose(stage, stage->position, 1).at.y) /
        2;
    double size = 64 * stage->zoom;
    write_text(stage->pen,
               (Box){box->x,
                     y > box->y + box->height * 0.45 ? box->y : box->y + box->height - 1.4 * size,
                     box->width, 1.4 * size},
               (Lettering){size, INK_WHITE, true, ALIGN_CENTRE, .edged = true}, "K.O.");
}

void effects_draw_outcomes(const Stage *stage) {
    const Film *film = stage->film;
    Attack attack;
    bool over = film->end > film->length && stage->position > film->length;
    for (int side = 0; side < SIDES; side++)
        if (over && stage->replay->result.hp[side] == 0)
            draw_blast(stage, side, (stage->position - film->length) / (film->end - film->length));
    for (int side = 0; side < SIDES && film_speed(film, stage->position) <= 1; side++) {
        int tick = (int)ceil(stage->position) - 1;
        if (latest_attack(stage, side, 1, &attack) && !is_answered_miss(stage, &attack))
            draw_outcome(stage, &attack);
        else if (tick >= 0 && tick < film->length &&
                 replay_tick(stage->replay, tick)->decisions[side].conduct != CONDUCT_GOOD)
            write_beside(stage, side, -1, (Lettering){15 * stage->zoom, INK_FAULT}, "fault");
    }
    if (over)
        draw_stamp(stage);
}
