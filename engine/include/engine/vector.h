/* Plane geometry from arithmetic and sqrt alone, so that every machine gets the same bits. */
#pragma once

#include <stdbool.h>

/* What every comparison of a distance or a cosine allows in the actor's favour. */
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

/* True if it is shorter than TOLERANCE. */
bool vector_is_zero(Vector vector);

/* The unit vector along a finite vector that is not zero, however long it is. */
Vector vector_direction(Vector vector);
