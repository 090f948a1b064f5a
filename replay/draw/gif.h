/* Writes frames as a looping GIF on stdout: one palette, and only the pixels that changed. */
#pragma once

#include <cairo.h>
#include <stdbool.h>

typedef struct Gif Gif;

Gif *gif_begin(int width, int height);
void gif_add_frame(Gif *gif, cairo_surface_t *frame, int hundredths);

/* Frees it, and tells whether all was written. */
bool gif_end(Gif *gif);
