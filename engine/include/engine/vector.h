/* Plane geometry that uses only arithmetic and sqrt, so results are bit-identical on all
 * machines. */
#pragma once

#include <stdbool.h>

/* Every comparison of a distance or a cosine allows this much rounding error, in favour of the bot
 * that acts. */
#define TOLERANCE 1e-9

typedef struct {
    double x, y;
} Vector;

Vector vector_add(Vector a, Vector b);
Vector vector_subtract(Vector a, Vector b);
Vector vector_scale(Vector vector, double factor);
double vector_dot(Vector a, Vector b);
double vector_cross(Vector a, Vector b);
double vector_length(Vector vector);
double vector_distance(Vector a, Vector b);

/* True if the vector is shorter than TOLERANCE. */
bool vector_is_zero(Vector vector);

/* Returns the unit vector in the same direction. The input must be finite and not zero, but may be
 * of any length. */
Vector vector_direction(Vector vector);
