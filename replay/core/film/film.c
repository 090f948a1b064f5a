#include "film/parts.h"

#include <math.h>

Film *film_new(const Replay *replay) {
    Film *film = calloc(1, sizeof(Film));
    film->replay = replay;
    film->length = replay_length(replay);
    film_find_moments(film);
    film_set_pace(film);
    film_aim_camera(film);
    film_comment(film);
    film_set_cues(film);
    return film;
}

void film_free(Film *film) {
    for (int i = 0; i < arrlen(film->moments); i++) {
        free(film->moments[i].text);
        arrfree(film->moments[i].runs);
    }
    for (int i = 0; i < arrlen(film->remarks); i++)
        free(film->remarks[i].text);
    arrfree(film->moments);
    arrfree(film->cues);
    arrfree(film->remarks);
    free(film->eventful);
    free(film->speeds);
    free(film->focuses);
    free(film);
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
    for (int i = arrlen(film->remarks); i-- > 0;) {
        const Remark *remark = &film->remarks[i];
        if (remark->from <= position)
            return position < remark->until ? remark : NULL;
    }
    return NULL;
}
