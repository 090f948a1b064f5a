/* A camera that keeps both bots in view, and zooms in as close as it can without jerking.
 *
 * Its motion is smoothed over beats (screen time) rather than ticks, so during a fast-forwarded
 * lull the camera pulls back instead of racing about. Each smoothing pass runs forward and then
 * backward, so the camera never lags behind the bots. */
#include "film/parts.h"

#include <math.h>

#define PAN_BEATS 3.0
#define ZOOM_BEATS 7.0

/* Returns the weight of the neighbouring tick's value in exponential smoothing, from 0 to 1.
 * `beats` is the smoothing's time constant. */
static double left_after(const Film *film, int tick, double beats) {
    return exp(-fmin(1 / film->speeds[tick], 1) / beats);
}

static Vector between(Vector from, Vector to, double share) {
    return vector_add(from, vector_scale(vector_subtract(to, from), share));
}

static void ease_centre(Focus *focus, const Focus *neighbour, double left) {
    focus->centre = between(focus->centre, neighbour->centre, left);
}

/* Smoothing only ever widens the view, so the bots stay in it. */
static void ease_size(Focus *focus, const Focus *neighbour, double left) {
    Vector wider = {fmax(focus->size.x, neighbour->size.x), fmax(focus->size.y, neighbour->size.y)};
    focus->size = between(focus->size, wider, left);
}

static void ease(const Film *film, void (*step)(Focus *, const Focus *, double), double beats) {
    Focus *focuses = film->focuses;
    for (int tick = 0; tick < film->length; tick++)
        step(&focuses[tick + 1], &focuses[tick], left_after(film, tick, beats));
    for (int tick = film->length - 1; tick >= 0; tick--)
        step(&focuses[tick], &focuses[tick + 1], left_after(film, tick, beats));
}

static Vector size_that_holds(const Rules *rules, const Fighter fighters[SIDES], Vector centre) {
    Vector a = vector_subtract(fighters[0].position, centre),
           b = vector_subtract(fighters[1].position, centre);
    double margin = 2.2 * rules->bot_radius + 0.1 * rules->arena_size;
    return (Vector){2 * (fmax(fabs(a.x), fabs(b.x)) + margin),
                    2 * (fmax(fabs(a.y), fabs(b.y)) + margin)};
}

double film_widest(const Film *film) {
    return 1.06 * film->replay->rules.arena_size + 2.6 * film->replay->rules.bot_radius;
}

Framing film_framing(const Film *film, double position) {
    int index = (int)fmin(position, film->length);
    const Focus *from = &film->focuses[index], *to = &film->focuses[MIN(index + 1, film->length)];
    Vector centre = between(from->centre, to->centre, position - index),
           size = between(from->size, to->size, position - index);
    double span = fmin(fmax(size.x, size.y), film_widest(film));
    double middle = film->replay->rules.arena_size / 2, slack = (film_widest(film) - span) / 2;
    return (Framing){.centre = {fmin(fmax(centre.x, middle - slack), middle + slack),
                                fmin(fmax(centre.y, middle - slack), middle + slack)},
                     .span = span};
}

void film_aim_camera(Film *film) {
    Focus *focuses = film->focuses = calloc((unsigned)film->length + 1, sizeof(Focus));
    const Rules *rules = &film->replay->rules;
    if (rules->hill_radius > 0) {
        /* Show the whole arena, since hills appear all over it and matter as much as the bots. */
        for (int i = 0; i <= film->length; i++)
            focuses[i] = (Focus){.centre = {rules->arena_size / 2, rules->arena_size / 2},
                                 .size = {film_widest(film), film_widest(film)}};
        return;
    }
    for (int i = 0; i <= film->length; i++) {
        const Fighter *fighters = replay_before(film->replay, i);
        focuses[i].centre = between(fighters[0].position, fighters[1].position, 0.5);
    }
    ease(film, ease_centre, PAN_BEATS);
    for (int i = 0; i <= film->length; i++)
        focuses[i].size = size_that_holds(&film->replay->rules, replay_before(film->replay, i),
                                          focuses[i].centre);
    ease(film, ease_size, ZOOM_BEATS);
}
