/* Draws one frame of a match for the terminal. */
#pragma once

#include "replay/file.h"

typedef struct {
    int columns, rows;
    bool colour;
    const char *status;
} Display;

/* Appends a frame that shows the fighters at `position`, and what they did on the tick before. */
void frame_draw(GString *out, const Replay *replay, int position, const Display *display);
