/* A camera that keeps both bots in view, as close as it can without jerking.
 *
 * It eases in beats and not in ticks, so in a lull it pulls back instead of racing about. Each
 * easing runs forward and then backward, so that it never lags. */
#include "film/parts.h"

#include <math.h>

#define PAN_BEATS 3.0
#define ZOOM_BEATS 7.0

/* Above 1, it looks a little past a wall, so that a fight there is not at the picture's edge. */
#define SLACK 1.25

/* How much of a difference is left after one tick. */
static double left_after(const Film *film, int tick, double beats) {
    return exp(-fmin(1 / film->speeds[tick], 1) / beats);
}

static void ease_centre(Framing *framing, const Framing *neighbour, double left) {
    framing->centre = vector_add(
        framing->centre, vector_scale(vector_subtract(neighbour->centre, framing->centre), left));
}

/* It only widens, so the bots stay in view. */
static void ease_span(Framing *framing, const Framing *neighbour, double left) {
    framing->span += fmax(neighbour->span - framing->span, 0) * left;
}

static void ease(const Film *film, void (*step)(Framing *, const Framing *, double), double beats) {
    Framing *framings = film->framings;
    for (int tick = 0; tick < film->length; tick++)
        step(&framings[tick + 1], &framings[tick], left_after(film, tick, beats));
    for (int tick = film->length - 1; tick >= 0; tick--)
        step(&framings[tick], &framings[tick + 1], left_after(film, tick, beats));
}

static double span_that_holds(const Rules *rules, const Fighter fighters[SIDES], Vector centre) {
    double reach = 0;
    for (int side = 0; side < SIDES; side++) {
        Vector offset = vector_subtract(fighters[side].position, centre);
        reach = fmax(reach, fmax(fabs(offset.x), fabs(offset.y)));
    }
    return 2 * (reach + 2.2 * rules->bot_radius + 0.1 * rules->arena_size);
}

double film_widest(const Film *film) {
    return 1.06 * film->replay->rules.arena_size + 2.6 * film->replay->rules.bot_radius;
}

static void keep_in_arena(const Film *film, Framing *framing) {
    double whole = film_widest(film);
    framing->span = fmin(framing->span, whole);
    double middle = film->replay->rules.arena_size / 2, slack = SLACK * (whole - framing->span) / 2;
    framing->centre = (Vector){CLAMP(framing->centre.x, middle - slack, middle + slack),
                               CLAMP(framing->centre.y, middle - slack, middle + slack)};
}

void film_aim_camera(Film *film) {
    const Rules *rules = &film->replay->rules;
    Framing *framings = film->framings = g_new0(Framing, film->length + 1);
    for (int i = 0; i <= film->length; i++) {
        const Fighter *fighters = replay_before(film->replay, i);
        framings[i].centre =
            vector_scale(vector_add(fighters[0].position, fighters[1].position), 0.5);
    }
    ease(film, ease_centre, PAN_BEATS);
    for (int i = 0; i <= film->length; i++)
        framings[i].span =
            span_that_holds(rules, replay_before(film->replay, i), framings[i].centre);
    ease(film, ease_span, ZOOM_BEATS);
    for (int i = 0; i <= film->length; i++)
        keep_in_arena(film, &framings[i]);
}
