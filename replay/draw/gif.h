/* Encodes frames as a looping GIF. All frames share one palette, and each stores only the pixels
 * that changed. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct Gif Gif;

Gif *gif_begin(int width, int height);
void gif_add_frame(Gif *gif, cairo_surface_t *frame, int hundredths);

/* Frees `gif` and returns the file's bytes, or NULL if giflib failed. */
GBytes *gif_end(Gif *gif);
