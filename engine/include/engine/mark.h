/* What a bot draws of its own thinking, for one tick. No mark is ever read by the game. */
#pragma once

#include <stdbool.h>

enum {
    MARK_NUMBERS = 4,
    MARK_COLOUR_BYTES = 24,
    MARK_TEXT_BYTES = 64,
    /* For each bot. */
    MOST_MARKS_A_TICK = 100,
    MOST_MARKS = 10000,
};

#define LARGEST_MARK 1e9

typedef enum { SHAPE_POINT, SHAPE_LINE, SHAPE_CIRCLE, SHAPE_LABEL, SHAPE_COUNT } Shape;
extern const char *const SHAPE_NAMES[SHAPE_COUNT];

/* The texts are the bot's words: escape them. */
typedef struct {
    int tick, side;
    Shape shape;
    double numbers[MARK_NUMBERS];   /* x and y, then a line's other end or a circle's radius */
    char colour[MARK_COLOUR_BYTES]; /* as in CSS, or empty for the bot's own */
    char text[MARK_TEXT_BYTES];
} Mark;

int shape_number_count(Shape shape);

/* True if the shape is known, both texts end, and no number is too large to draw. */
bool mark_is_valid(const Mark *mark);
