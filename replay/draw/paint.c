#include "draw/paint.h"

#include <math.h>
#include <pango/pangocairo.h>

int ink_of(int side) {
    return side == 0 ? INK_A : side == 1 ? INK_B : INK_TEXT;
}

void set_ink(cairo_t *pen, int ink, double alpha) {
    cairo_set_source_rgba(pen, (ink >> 16) / 255.0, (ink >> 8 & 255) / 255.0, (ink & 255) / 255.0,
                          alpha);
}

void fill_box(cairo_t *pen, Box box, int ink, double alpha) {
    cairo_new_path(pen);
    cairo_rectangle(pen, box.x, box.y, box.width, box.height);
    set_ink(pen, ink, alpha);
    cairo_fill(pen);
}

void outline(cairo_t *pen, int ink, double alpha, double width) {
    set_ink(pen, ink, alpha);
    cairo_set_line_width(pen, width);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(pen);
}

static PangoLayout *lay_out(cairo_t *pen, Box box, Lettering lettering, const char *text) {
    static const PangoAlignment alignments[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER,
                                                PANGO_ALIGN_RIGHT};
    PangoLayout *layout = pango_cairo_create_layout(pen);
    PangoFontDescription *font =
        pango_font_description_from_string(lettering.bold ? "DejaVu Sans Bold" : "DejaVu Sans");
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(pango_layout_get_context(layout), options);
    pango_font_description_set_absolute_size(font, lettering.size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_width(layout, (int)(box.width * PANGO_SCALE));
    pango_layout_set_height(layout, (int)(box.height * PANGO_SCALE));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout,
                               lettering.keeps_end ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_alignment(layout, alignments[lettering.align]);
    pango_layout_set_text(layout, text, -1);
    pango_font_description_free(font);
    cairo_font_options_destroy(options);
    return layout;
}

void write_text(cairo_t *pen, Box box, Lettering lettering, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    PangoLayout *layout = lay_out(pen, box, lettering, text);
    int height;
    pango_layout_get_pixel_size(layout, NULL, &height);
    cairo_save(pen);
    cairo_new_path(pen);
    /* Clip the text, since stacked combining accents could reach far outside the box. */
    cairo_rectangle(pen, box.x - 2, box.y, box.width + 4, box.height);
    cairo_clip(pen);
    Vector at = {(int)box.x, (int)(box.y + (box.height - height) / 2)};
    if (lettering.edged) {
        cairo_move_to(pen, at.x, at.y);
        pango_cairo_layout_path(pen, layout);
        outline(pen, INK_BACK, 1 - lettering.fade, lettering.size / 4);
        cairo_new_path(pen);
    }
    cairo_move_to(pen, at.x, at.y);
    set_ink(pen, lettering.ink, 1 - lettering.fade);
    pango_cairo_show_layout(pen, layout);
    cairo_restore(pen);
    cairo_new_path(pen);
    g_object_unref(layout);
}

void draw_health(cairo_t *pen, Box box, int side, double share, bool mirrored) {
    double width = box.width * CLAMP(share, 0, 1);
    fill_box(pen, box, INK_LINE, 1);
    fill_box(pen,
             (Box){.x = mirrored ? box.x + box.width - width : box.x,
                   .y = box.y,
                   .width = width,
                   .height = box.height},
             ink_of(side), 1);
}
static void draw_logo(cairo_t *pen, cairo_surface_t *logo, double x, double y, double side) {
    double width = cairo_image_surface_get_width(logo),
           height = cairo_image_surface_get_height(logo);
    double scale = side / fmax(width, height);
    cairo_save(pen);
    cairo_translate(pen, x + side / 2, y + side / 2);
    cairo_scale(pen, scale, scale);
    cairo_set_source_surface(pen, logo, -width / 2, -height / 2);
    cairo_paint(pen);
    cairo_restore(pen);
}

void draw_signature(cairo_t *pen, Box box, Lettering lettering, const Signature *signature) {
    const double gap = 8, letter_width = 0.64, line_height = 1.2;
    if (cairo_surface_status(signature->logo) == CAIRO_STATUS_SUCCESS) {
        bool is_left = lettering.align == ALIGN_LEFT;
        draw_logo(pen, signature->logo, is_left ? box.x : box.x + box.width - box.height, box.y,
                  box.height);
        box.x += is_left ? box.height + gap : 0;
        box.width -= box.height + gap;
    }
    if (text_width(signature->text) * letter_width * lettering.size > box.width)
        lettering.size = floor(box.height / 2 / line_height) - 0.5;
    write_text(pen, box, lettering, "%s", signature->text);
}
