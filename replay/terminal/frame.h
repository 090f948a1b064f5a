/* One screenful of a match. */
#pragma once

#include "replay/file.h"

typedef struct {
    int columns, rows;
    bool colour;
    const char *status;
} Display;

/* The fighters at a position, and what they did on the tick before it. */
void frame_draw(GString *out, const Replay *replay, int position, const Display *display);
