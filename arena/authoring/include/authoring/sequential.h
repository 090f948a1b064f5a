/* A sequential test of whether paired differences average zero. It is the generalised sequential
 * probability ratio test (GSPRT) that chess engine testers use, run once in each direction. */
#pragma once

#include <stdbool.h>

/* There is one difference for each opponent and seed, because the two matches of a seed share their
 * starting position. */
typedef struct {
    double count, sum, squares;
    double greatest; /* the largest difference that is possible */
} Differences;

/* A mean difference, with an interval that holds at least 95% of the time, even if the sequential
 * test chose when to stop. */
typedef struct {
    double difference, low, high;
} Gain;

void differences_add(Differences *differences, double difference);
Gain differences_gain(Differences differences);

/* True once there is surely a gap, or surely none that `most` differences could show. */
bool differences_are_settled(Differences differences, int most);
