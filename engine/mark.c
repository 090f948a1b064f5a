#include "engine/mark.h"

#include <math.h>
#include <string.h>

const char *const SHAPE_NAMES[SHAPE_COUNT] = {"point", "line", "circle", "label"};

int shape_number_count(Shape shape) {
    return shape == SHAPE_LINE ? 4 : shape == SHAPE_CIRCLE ? 3 : 2;
}

bool mark_is_valid(const Mark *mark) {
    for (int i = 0; i < MARK_NUMBERS; i++)
        if (!(fabs(mark->numbers[i]) <= LARGEST_MARK))
            return false;
    return (unsigned)mark->shape < SHAPE_COUNT && memchr(mark->colour, 0, sizeof mark->colour) &&
           memchr(mark->text, 0, sizeof mark->text);
}
