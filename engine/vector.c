#include "engine/vector.h"

#include <math.h>

Vector vector_add(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y};
}

Vector vector_subtract(Vector a, Vector b) {
    return (Vector){a.x - b.x, a.y - b.y};
}

Vector vector_scale(Vector vector, double factor) {
    return (Vector){vector.x * factor, vector.y * factor};
}

double vector_dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y;
}

double vector_cross(Vector a, Vector b) {
    return a.x * b.y - a.y * b.x;
}

double vector_length(Vector vector) {
    return sqrt(vector_dot(vector, vector));
}

double vector_distance(Vector a, Vector b) {
    return vector_length(vector_subtract(a, b));
}

bool vector_is_zero(Vector vector) {
    return vector_length(vector) < TOLERANCE;
}

Vector vector_direction(Vector vector) {
    /* Squaring a huge vector overflows. Scaling by a power of two shrinks it without rounding. */
    if (isinf(vector_length(vector)))
        vector = vector_scale(vector, 0x1p-600);
    double length = vector_length(vector);
    return (Vector){vector.x / length, vector.y / length};
}
