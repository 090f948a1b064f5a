/* A sequential test of whether paired differences average zero. It is the generalised sequential
 * probability ratio test (GSPRT) that chess engine testers use, run once in each direction. */
#pragma once

#include <stdbool.h>

/* Running totals of the differences between two bots' results. The two matches of a seed share a
 * starting position and so are not independent. Together they give one difference. */
typedef struct {
    double count, sum, squares;
    double greatest; /* the largest difference that is possible */
} Differences;

/* A mean difference and its confidence interval. The interval contains the true mean at least 95%
 * of the time, even if the sequential test chose when to stop. */
typedef struct {
    double difference, low, high;
} Gain;

void differences_add(Differences *differences, double difference);
Gain differences_gain(Differences differences);

/* True once the test can stop: either the mean is clearly not zero, or it is clearly too small to
 * detect with `most` differences in all. */
bool differences_are_settled(Differences differences, int most);
