/* Colours and text for the pictures. The colours match web/viewer/theme.css. */
#pragma once

#include "replay/file.h"

#include <cairo.h>

enum {
    INK_BACK = 0x0b0f19,
    INK_FLOOR = 0x121a2c,
    INK_GRID = 0x1c2740,
    INK_LINE = 0x28334d,
    INK_STEEL = 0x52628a,
    INK_DIM = 0x97a4c0,
    INK_TEXT = 0xe9eef9,
    INK_WHITE = 0xffffff,
    INK_HILL = 0x7ee8a2,
    INK_A = 0x4cc2ff,
    INK_B = 0xffa733,
    INK_FAULT = 0xff7fb6,
};

typedef struct {
    double x, y, width, height;
} Box;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    double size;
    int ink;
    bool bold;
    Align align;
    double fade;    /* 0 is opaque, and 1 is invisible */
    bool edged;     /* outlined in the background colour, to be readable over anything */
    bool keeps_end; /* text that does not fit is cut in the middle, not at the end */
} Lettering;

int ink_of(int side);
void set_ink(cairo_t *pen, int ink, double alpha);
void fill_box(cairo_t *pen, Box box, int ink, double alpha);

/* Strokes the current path without clearing it. */
void outline(cairo_t *pen, int ink, double alpha, double width);

/* Draws plain text, which is never parsed as markup. The text wraps within the box, and is cut with
 * an ellipsis if it does not fit. */
void write_text(cairo_t *pen, Box box, Lettering lettering, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

typedef struct {
    const char *text;
    cairo_surface_t *logo; /* a surface in cairo's error state if there is no logo */
} Signature;

/* Draws the signature, with its logo on the side that the text is aligned to. Long text is set in
 * two lines of small type. */
void draw_signature(cairo_t *pen, Box box, Lettering lettering, const Signature *signature);

/* Draws an HP bar, which empties toward the left unless `mirrored` is set. */
void draw_health(cairo_t *pen, Box box, int side, double share, bool mirrored);
