/* Packs frames as a looping GIF: one palette, and only the pixels that changed. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct Gif Gif;

Gif *gif_begin(int width, int height);
void gif_add_frame(Gif *gif, cairo_surface_t *frame, int hundredths);

/* Frees it, and gives the file, or NULL if the library failed. */
GBytes *gif_end(Gif *gif);
