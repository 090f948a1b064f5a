/* A mark is a shape that a bot draws on one tick to show its thinking. Marks never affect play. */
#pragma once

#include <stdbool.h>

enum {
    MARK_NUMBERS = 4,
    MARK_COLOUR_BYTES = 24,
    MARK_TEXT_BYTES = 64,
    /* These limits apply to each bot separately. */
    MOST_MARKS_A_TICK = 100,
    MOST_MARKS = 10000,
};

#define LARGEST_MARK 1e9

typedef enum { SHAPE_POINT, SHAPE_LINE, SHAPE_CIRCLE, SHAPE_LABEL, SHAPE_COUNT } Shape;
extern const char *const SHAPE_NAMES[SHAPE_COUNT];

/* `colour` and `text` come from the bot and are untrusted, so escape them for display. */
typedef struct {
    int tick, side;
    Shape shape;
    double numbers[MARK_NUMBERS];   /* x and y, then a line's other end or a circle's radius */
    char colour[MARK_COLOUR_BYTES]; /* a CSS colour, or empty for the bot's own colour */
    char text[MARK_TEXT_BYTES];
} Mark;

int shape_number_count(Shape shape);

/* True if the shape is known, both strings are NUL-terminated, and no number is too large to
 * draw. */
bool mark_is_valid(const Mark *mark);
