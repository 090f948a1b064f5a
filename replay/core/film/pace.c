/* Chooses how fast each tick is shown. Quiet stretches are fast-forwarded, since many matches have
 * hundreds of ticks in which nothing happens. */
#include "film/parts.h"
#include "replay/story.h"

#include <math.h>

/* The number of ticks that play at normal speed before a blow (LEAD_IN), after a blow
 * (FOLLOW_THROUGH), and both before and after any other Moment (GLANCE). */
enum { LEAD_IN = 4, FOLLOW_THROUGH = 3, GLANCE = 2 };

/* The most times that playback slows down for one bot's Moments of one kind, and for a single
 * Moment. Without these limits, a bot that keeps missing or printing would leave nothing to
 * fast-forward. */
enum { GLANCES_OF_A_KIND = 12, GLANCES_OF_A_MOMENT = 8 };

enum { AFTERMATH_TICKS = 6 };
#define AFTERMATH_SPEED 0.5

static void show_in_full(const Film *film, int first, int last) {
    for (int tick = MAX(first, 0); tick <= MIN(last, film->length - 1); tick++)
        film->speeds[tick] = 1;
}

static void glance_at_moments(const Film *film) {
    int glances[SIDES][MOMENT_KINDS] = {0};
    /* Slow down for the first occurrence of every Moment before any second occurrence, so that one
     * frequent Moment cannot use up the limit. */
    for (int turn = 0; turn < GLANCES_OF_A_MOMENT; turn++)
        for (int i = 0; i < arrlen(film->moments); i++) {
            const Moment *moment = &film->moments[i];
            if (turn >= arrlen(moment->runs) ||
                glances[moment->side][moment->kind]++ >= GLANCES_OF_A_KIND)
                continue;
            int tick = moment->runs[turn].first;
            show_in_full(film, tick - GLANCE, tick + GLANCE);
        }
}

/* Fast-forwards the ticks that have no speed yet. A longer lull takes a little more screen time, so
 * that a chase still looks like a chase. */
static void hurry_the_rest(const Film *film) {
    for (int first = 0; first < film->length;) {
        int count = 0;
        while (first + count < film->length && film->speeds[first + count] == 0)
            count++;
        double speed = count / (4 + sqrt(count));
        for (int tick = first; tick < first + count; tick++)
            film->speeds[tick] = speed >= 2 ? round(speed) : 1;
        first += count + 1;
    }
}

static void slow_the_knockout(const Film *film) {
    static const double last_speeds[] = {0.2, 0.5};
    for (int back = 0; back < MIN((int)(sizeof last_speeds / sizeof *last_speeds), film->length);
         back++)
        film->speeds[film->length - 1 - back] = last_speeds[back];
    for (int position = film->length; position < film->end; position++)
        film->speeds[position] = AFTERMATH_SPEED;
}

void film_set_pace(Film *film) {
    bool knockout = film->replay->result.reason == REASON_KNOCKOUT && film->length > 0;
    film->end = film->length + (knockout ? AFTERMATH_TICKS : 0);
    film->speeds = calloc((unsigned)film->end, sizeof(double));
    show_in_full(film, 0, GLANCE);
    show_in_full(film, film->length - 1 - LEAD_IN, film->length - 1);
    for (int tick = 0; tick < film->length; tick++)
        if (tick_has_blow(replay_tick(film->replay, tick)))
            show_in_full(film, tick - LEAD_IN, tick + FOLLOW_THROUGH);
    for (int tick = 0; tick < film->length; tick++)
        if (story_king(replay_tick(film->replay, tick)) != NO_SIDE)
            show_in_full(film, tick - GLANCE, tick);
    glance_at_moments(film);
    hurry_the_rest(film);
    if (knockout)
        slow_the_knockout(film);
}
