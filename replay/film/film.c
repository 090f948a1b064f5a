#include "film/parts.h"

#include <math.h>

Film *film_new(const Replay *replay) {
    Film *film = g_new0(Film, 1);
    film->replay = replay;
    film->length = replay_length(replay);
    film_find_moments(film);
    film_set_pace(film);
    film_aim_camera(film);
    film_comment(film);
    return film;
}

void film_free(Film *film) {
    g_array_unref(film->moments);
    g_array_unref(film->remarks);
    g_free(film->eventful);
    g_free(film->speeds);
    g_free(film->focuses);
    g_free(film);
}

double film_speed(const Film *film, double position) {
    return position < film->end ? film->speeds[(int)position] : 1;
}

double film_advance(const Film *film, double position, double beats) {
    while (position < film->end) {
        double speed = film_speed(film, position), next = floor(position) + 1;
        if (position + beats * speed < next)
            return position + beats * speed;
        beats = fmax(beats - (next - position) / speed, 0);
        position = next;
    }
    return film->end;
}

const Remark *film_remark(const Film *film, double position) {
    for (guint i = film->remarks->len; i-- > 0;) {
        const Remark *remark = &g_array_index(film->remarks, Remark, i);
        if (remark->from <= position)
            return position < remark->until ? remark : NULL;
    }
    return NULL;
}
