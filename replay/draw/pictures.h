/* The two kinds of picture: a PNG result card and an animated GIF. Each function writes to stdout,
 * and returns false if it could not. The signature names the arena that the picture comes from. */
#pragma once

#include "draw/paint.h"
#include "film/film.h"

bool write_card(const Film *film, const Signature *signature);
bool write_animation(const Film *film, Run ticks, const Signature *signature);
