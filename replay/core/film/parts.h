/* For film.c. Each fills in its own part of a film, from the parts before it. */
#pragma once

#include "film/film.h"

void film_find_moments(Film *film);
void film_set_pace(Film *film);
void film_aim_camera(Film *film);
void film_comment(Film *film);
void film_set_cues(Film *film);
