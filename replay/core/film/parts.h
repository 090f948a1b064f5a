/* The steps of film_new(). Each fills in one part of a Film, and may use the parts that the
 * functions above it filled in. */
#pragma once

#include "film/film.h"

void film_find_moments(Film *film);
void film_set_pace(Film *film);
void film_aim_camera(Film *film);
void film_comment(Film *film);
void film_set_cues(Film *film);
