/* In a GIF every changed pixel adds to the file's size, so glows and fades are not drawn. A figure
 * that fades in the web viewer stays opaque here, and disappears at this fraction of its fade. */
#include "draw/figures.h"

#include "replay/export.h"
#include "support/json.h"

#include <math.h>

#define FADED_OUT 0.8

typedef struct {
    int own, other; /* RGB colours */
    double length, width, grown;
} Brush;

static const json_t *described(const char *list, const char *name) {
    static json_t *all;
    all = all ? all : json_loads(embedded_find(VIEWER_FILES, "figures.json")->data, 0, NULL);
    return json_object_get(json_object_get(all, list), name);
}

static bool says(const json_t *object, const char *key, const char *word) {
    return g_strcmp0(member_text(object, key), word) == 0;
}

static double number_at(const json_t *list, size_t index) {
    return json_number_value(json_array_get(list, index));
}

static int ink_at(const json_t *object, const char *key, const Brush *brush) {
    const char *colour = json_string_value(described("inks", member_text(object, key)));
    return colour                     ? (int)strtol(colour + 1, NULL, 16)
           : says(object, key, "own") ? brush->own
                                      : brush->other;
}

static void trace_part(cairo_t *pen, const json_t *part, const Brush *brush) {
    const json_t *arc = json_object_get(part, "arc"),
                 *start = arc ? arc : json_object_get(part, "line");
    const json_t *end = json_object_get(part, "to");
    g_autofree double *numbers = g_new0(double, json_array_size(start) + 4);
    for (size_t i = 0; i < json_array_size(start); i++)
        numbers[i] = number_at(start, i) +
                     (number_at(end ? end : start, i) - number_at(start, i)) * brush->grown;
    cairo_new_path(pen);
    if (arc)
        cairo_arc(pen, numbers[0] * brush->length, 0, numbers[1] * brush->length,
                  numbers[2] * 2 * G_PI, numbers[3] * 2 * G_PI);
    for (size_t i = 0; !arc && i < json_array_size(start); i += 2)
        cairo_line_to(pen, numbers[i] * brush->length, numbers[i + 1] * brush->length);
}

static void draw_parts(cairo_t *pen, const json_t *figure, Pose pose, const Brush *brush) {
    size_t index;
    json_t *part;
    cairo_save(pen);
    cairo_translate(pen, pose.at.x, pose.at.y);
    cairo_rotate(pen, pose.angle);
    json_array_foreach(json_object_get(figure, "parts"), index, part) {
        double width = member_number(part, "width") * brush->width,
               alpha = member_number(part, "alpha");
        int copies = (int)MAX(member_integer(part, "copies"), 1);
        cairo_set_dash(pen, (double[]){width, 3 * width}, json_object_get(part, "dashed") ? 2 : 0,
                       0);
        for (int copy = 0; copy < copies && !json_object_get(part, "glow"); copy++) {
            trace_part(pen, part, brush);
            if (member_text(part, "fill")) {
                set_ink(pen, ink_at(part, "fill", brush), alpha > 0 ? alpha : 1);
                cairo_fill_preserve(pen);
            }
            if (member_text(part, "ink"))
                outline(pen, ink_at(part, "ink", brush), alpha > 0 ? alpha : 1, width);
            cairo_rotate(pen, 2 * G_PI / copies);
        }
    }
    cairo_restore(pen);
    cairo_new_path(pen);
}

void draw_robot(cairo_t *pen, int side, Vector at, double angle, double radius, int body_ink) {
    draw_parts(pen, described("figures", side == 0 ? "robot_a" : "robot_b"),
               (Pose){.at = at, .angle = angle},
               &(Brush){.own = body_ink, .length = radius, .width = radius});
}

static double share_of(double age, const json_t *figure, const char *key) {
    const json_t *span = json_object_get(figure, key);
    return span
               ? CLAMP((age - number_at(span, 0)) / (number_at(span, 1) - number_at(span, 0)), 0, 1)
               : 0;
}

/* Writes a label beside one bot, placed so that it does not cover the other bot. */
static void write_beside(const Stage *stage, int side, double lift, Lettering lettering,
                         const char *text) {
    Vector at = stage_pose(stage, stage->position, side).at,
           other = stage_pose(stage, stage->position, 1 - side).at;
    double radius = stage_radius(stage), half = lettering.size * 0.38 * (double)strlen(text);
    Vector apart = vector_subtract(at, other);
    bool stacked = fabs(apart.y) > fabs(apart.x) && vector_length(apart) < 7 * radius;
    double away = apart.x < 0 ? -1 : 1, reach = radius + lettering.size;
    Vector middle =
        stacked ? (Vector){at.x + (side ? 1 : -1) * (radius + 4 + half), at.y - lift * reach / 2}
                : (Vector){at.x + away * fmax(half - radius * 0.8, 0), at.y - lift * reach};
    const Box *frame = &stage->box;
    Box box = {.x = CLAMP(middle.x, frame->x + half, frame->x + frame->width - half) - 2 * half - 8,
               .y = CLAMP(middle.y - lettering.size, frame->y,
                          frame->y + frame->height - 2 * lettering.size),
               .width = 4 * half + 16,
               .height = 2 * lettering.size};
    write_text(stage->pen, box, lettering, "%s", text);
}

static void draw_figure(const Stage *stage, const json_t *figure, const Cue *cue) {
    double age = stage->position - cue->tick, radius = stage_radius(stage);
    double share =
        json_object_get(figure, "spans") ? age / cue->lasts : share_of(age, figure, "grows");
    if (age < member_number(figure, "from"))
        return;
    int side = says(figure, "on", "other") ? 1 - cue->side : cue->side;
    double position =
        says(figure, "at", "now") ? stage->position : cue->tick + !says(figure, "at", "before");
    bool placed = says(figure, "at", "place");
    Pose pose =
        placed ? (Pose){.at = stage_place(stage, cue->place)} : stage_pose(stage, position, side);
    Vector toward = vector_subtract(stage_pose(stage, position, side == 0).at, pose.at);
    pose.angle = json_object_get(figure, "aims") ? atan2(toward.y, toward.x) : pose.angle;
    Brush brush = {.own = ink_of(cue->side),
                   .other = ink_of(1 - cue->side),
                   .length = json_object_get(figure, "reach")
                                 ? fmax(stage_pixels(stage, cue->reach),
                                        member_number(figure, "reach") * radius)
                                 : radius,
                   .width = fmin(radius, 24 * stage->zoom),
                   .grown = json_object_get(figure, "eases") ? 1 - pow(1 - share, 3) : share};
    if (share_of(age, figure, "fades") < FADED_OUT)
        draw_parts(stage->pen, figure, pose, &brush);
    const json_t *words = json_object_get(figure, "words"), *lift = json_object_get(words, "lift");
    if (!words)
        return;
    Lettering lettering = {.size = 0.93 * member_number(words, "size") * stage->zoom,
                           .ink = ink_at(words, "ink", &brush),
                           .bold = true,
                           .align = ALIGN_CENTRE,
                           .edged = true};
    if (placed)
        write_text(stage->pen,
                   (Box){.x = pose.at.x - 60,
                         .y = pose.at.y - number_at(lift, 0) * (brush.length + lettering.size) - 20,
                         .width = 120,
                         .height = 40},
                   lettering, "%s", cue->words);
    else if (film_speed(stage->film, stage->position) <= 1)
        write_beside(stage, side,
                     number_at(lift, 0) + (number_at(lift, 1) - number_at(lift, 0)) * share,
                     lettering, cue->words);
}

void draw_cues(const Stage *stage, bool under) {
    for (int i = 0; i < arrlen(stage->film->cues); i++) {
        const Cue *cue = &stage->film->cues[i];
        if (stage->position <= cue->tick || stage->position > cue->tick + cue->lasts)
            continue;
        g_auto(GStrv) names = g_strsplit(cue->figures, " ", -1);
        for (char **name = names; *name; name++)
            if (json_is_true(json_object_get(described("figures", *name), "under")) == under)
                draw_figure(stage, described("figures", *name), cue);
    }
}
