/* The two pictures. Each goes to stdout, and is false if it could not be written. The signature
 * says where it comes from. */
#pragma once

#include "draw/paint.h"
#include "film/film.h"

bool write_card(const Film *film, const Signature *signature);
bool write_animation(const Film *film, Run ticks, const Signature *signature);
