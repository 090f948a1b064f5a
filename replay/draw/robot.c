/* As in viewer/robot.js: facing +x with a radius of 1. A is round, B angular. */
#include "draw/paint.h"

static void trace(cairo_t *pen, const Vector *points, int count) {
    cairo_new_path(pen);
    for (int i = 0; i < count; i++)
        cairo_line_to(pen, points[i].x, points[i].y);
}

static void fill_path(cairo_t *pen, int ink) {
    set_ink(pen, ink, 1);
    cairo_fill_preserve(pen);
}

static void disc(cairo_t *pen, double x, double radius, int ink) {
    cairo_new_path(pen);
    cairo_arc(pen, x, 0, radius, 0, 2 * G_PI);
    fill_path(pen, ink);
}

static void draw_round(cairo_t *pen, int ink) {
    for (int sign = -1; sign <= 1; sign += 2) {
        trace(pen, (Vector[]){{-0.55, sign * 0.88}, {0.55, sign * 0.88}}, 2);
        outline(pen, INK_STEEL, 1, 0.46);
    }
    disc(pen, 0, 0.86, ink);
    outline(pen, INK_BACK, 1, 0.1);
    trace(pen, (Vector[]){{0.2, 0}, {1.35, 0}}, 2);
    outline(pen, INK_BACK, 1, 0.46);
    outline(pen, INK_TEXT, 1, 0.28);
    disc(pen, 0, 0.44, INK_BACK);
    disc(pen, 0.06, 0.2, INK_TEXT);
}

static void draw_angular(cairo_t *pen, int ink) {
    for (int sign = -1; sign <= 1; sign += 2) {
        trace(pen, (Vector[]){{0, sign * 0.58}, {1.2, sign * 0.58}}, 2);
        outline(pen, INK_TEXT, 1, 0.22);
    }
    trace(pen, (Vector[]){{1.1, 0}, {0.1, 0.95}, {-1, 0.95}, {-0.6, 0}, {-1, -0.95}, {0.1, -0.95}},
          6);
    cairo_close_path(pen);
    fill_path(pen, ink);
    outline(pen, INK_BACK, 1, 0.1);
    trace(pen, (Vector[]){{-0.05, -0.42}, {0.38, 0}, {-0.05, 0.42}}, 3);
    outline(pen, INK_BACK, 1, 0.42);
    outline(pen, INK_TEXT, 1, 0.14);
}

void draw_robot(cairo_t *pen, int side, Vector at, double angle, double radius, int body_ink) {
    cairo_save(pen);
    cairo_translate(pen, at.x, at.y);
    cairo_rotate(pen, angle);
    cairo_scale(pen, radius, radius);
    (side == 0 ? draw_round : draw_angular)(pen, body_ink);
    cairo_restore(pen);
    cairo_new_path(pen);
}
