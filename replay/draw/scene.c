#include "draw/scene.h"

#include <math.h>

enum { MARGIN = 17, LEAST_RADIUS = 11, FADE_TICKS = 4, GRID_LINES = 10 };

/* A fighter in pixels. */
typedef struct {
    Vector at;
    double angle;
    const Fighter *fighter;
} Pose;

static double floor_size(const Scene *scene) {
    return scene->box.width - 2 * MARGIN * scene->zoom;
}

/* Capped, since rules may make a range or a radius far larger than the arena. */
static double pixels(const Scene *scene, double length) {
    return floor_size(scene) * CLAMP(length / scene->replay->rules.arena_size, -2, 2);
}

static double radius_of(const Scene *scene) {
    return fmax(pixels(scene, scene->replay->rules.bot_radius), LEAST_RADIUS * scene->zoom);
}

static Pose pose_at(const Scene *scene, double position, int side) {
    int length = replay_length(scene->replay), index = (int)CLAMP(position, 0, length);
    const Fighter *from = &replay_before(scene->replay, index)[side],
                  *to = &replay_before(scene->replay, MIN(index + 1, length))[side];
    double share = CLAMP(position - index, 0, 1), margin = MARGIN * scene->zoom;
    Vector place = vector_add(from->position,
                              vector_scale(vector_subtract(to->position, from->position), share));
    double turn =
        atan2(vector_cross(from->facing, to->facing), vector_dot(from->facing, to->facing));
    return (Pose){{scene->box.x + margin + pixels(scene, place.x),
                   scene->box.y + scene->box.height - margin - pixels(scene, place.y)},
                  -(atan2(from->facing.y, from->facing.x) + turn * share),
                  from};
}

static void line(cairo_t *pen, Vector from, Vector to) {
    cairo_new_path(pen);
    cairo_move_to(pen, from.x, from.y);
    cairo_line_to(pen, to.x, to.y);
}

static void arc(cairo_t *pen, Pose pose, double radius, double from, double to) {
    cairo_arc(pen, pose.at.x, pose.at.y, radius, pose.angle + from, pose.angle + to);
}

static Vector ahead(Vector at, double angle, double distance) {
    return vector_add(at, (Vector){cos(angle) * distance, sin(angle) * distance});
}

void scene_draw_floor(const Scene *scene) {
    cairo_t *pen = scene->pen;
    double size = floor_size(scene), left = scene->box.x + MARGIN * scene->zoom,
           top = scene->box.y + MARGIN * scene->zoom;
    fill_box(pen, (Box){left - 2, top - 2, size + 4, size + 4}, INK_STEEL, 1);
    fill_box(pen, (Box){left, top, size, size}, INK_FLOOR, 1);
    for (int i = 1; i < GRID_LINES; i++) {
        fill_box(pen, (Box){round(left + size * i / GRID_LINES), top, 1, size}, INK_GRID, 1);
        fill_box(pen, (Box){left, round(top + size * i / GRID_LINES), size, 1}, INK_GRID, 1);
    }
    arc(pen, (Pose){{left + size / 2, top + size / 2}}, size * 0.15, 0, 2 * G_PI);
    outline(pen, INK_LINE, 1, 2);
    cairo_new_path(pen);
}

void scene_draw_trails(const Scene *scene, double position, int ticks) {
    for (int age = (int)fmin(ticks, ceil(position)) - 1; age >= 0; age--)
        for (int side = 0; side < SIDES; side++) {
            double end = ceil(position) - age;
            line(scene->pen, pose_at(scene, end - 1, side).at,
                 pose_at(scene, fmin(end, position), side).at);
            outline(scene->pen, ink_of(side), 0.5 - 0.45 * age / ticks, 2.5 * scene->zoom);
        }
    cairo_new_path(scene->pen);
}

static void fill_cone(const Scene *scene, Pose pose, int side, double range, double alpha) {
    double cone = scene->replay->rules.cone_degrees * G_PI / 180;
    cairo_new_path(scene->pen);
    cairo_move_to(scene->pen, pose.at.x, pose.at.y);
    arc(scene->pen, pose, pixels(scene, range), -cone, cone);
    set_ink(scene->pen, ink_of(side), alpha);
    cairo_fill(scene->pen);
}

static void draw_attack(const Scene *scene, int index, int side, double age) {
    cairo_t *pen = scene->pen;
    const Tick *tick = replay_tick(scene->replay, index);
    StrikeOutcome outcome = tick->strikes[side].outcome;
    Pose own = pose_at(scene, index + 1, side), other = pose_at(scene, index + 1, 1 - side);
    double grown = fmin(age, 1),
           alpha = CLAMP(2.5 - age, 0, 1) * (strike_landed(outcome) ? 1 : 0.3),
           radius = radius_of(scene);
    cairo_new_path(pen);
    if (tick->decisions[side].action.type == ACTION_ATTACK_MELEE)
        arc(pen, own, fmax(pixels(scene, scene->replay->rules.melee_range), 1.9 * radius), -0.7,
            1.4 * grown - 0.7);
    else if (strike_landed(outcome))
        line(pen, own.at,
             vector_add(own.at, vector_scale(vector_subtract(other.at, own.at), grown)));
    else if (outcome == STRIKE_RANGE || outcome == STRIKE_AIM)
        line(pen, own.at,
             ahead(own.at, own.angle, grown * pixels(scene, scene->replay->rules.ranged_range)));
    outline(pen, ink_of(side), alpha, 6 * scene->zoom);
    outline(pen, INK_WHITE, alpha, 2 * scene->zoom);
}

static void draw_impact(const Scene *scene, int index, int side, double age) {
    const Strike *strike = &replay_tick(scene->replay, index)->strikes[side];
    Vector at = pose_at(scene, index + 1, 1 - side).at, from = pose_at(scene, index + 1, side).at;
    double faded = (age - 1) / FADE_TICKS, radius = radius_of(scene), zoom = scene->zoom;
    for (int spark = 0; spark < 8; spark++) {
        double angle = index + spark * G_PI / 4;
        line(scene->pen, ahead(at, angle, radius * (1.3 + 3 * faded)),
             ahead(at, angle, radius * (1.8 + 4 * faded)));
        outline(scene->pen, ink_of(side), fmax(1 - 2.5 * faded, 0), 2 * zoom);
    }
    const Box *frame = &scene->box;
    /* It drifts away from the attacker, unless a wall is in the way. */
    bool near_top =
        at.y<frame->y + 90 * zoom, near_bottom = at.y> frame->y + frame->height - 90 * zoom;
    double drift = near_top || (!near_bottom && at.y > from.y + radius) ? 1 : -1;
    Box box = {at.x - 64 * zoom + (at.x < from.x ? -1.5 : 1.5) * radius,
               at.y - 12 * zoom + drift * (2.4 * radius + 70 * zoom * faded), 128 * zoom,
               24 * zoom};
    box.x = CLAMP(box.x, frame->x - 30 * zoom, frame->x + frame->width - 98 * zoom);
    box.y = CLAMP(box.y, frame->y, frame->y + frame->height - box.height);
    write_text(scene->pen, box, (Lettering){16 * zoom, ink_of(1 - side), true, ALIGN_CENTRE, faded},
               "−%g%s", strike->damage, strike->outcome == STRIKE_BLOCKED ? " block" : "");
}

static void draw_fighter(const Scene *scene, double position, int side) {
    Pose pose = pose_at(scene, position, side);
    int index = (int)ceil(position) - 1;
    draw_robot(scene->pen, side, pose.at, pose.angle, radius_of(scene),
               pose.fighter->hp > 0 ? ink_of(side) : INK_STEEL);
    const Decision *decision =
        index >= 0 ? &replay_tick(scene->replay, index)->decisions[side] : &(Decision){0};
    if (decision->action.type == ACTION_DEFEND) {
        arc(scene->pen, pose, 1.45 * radius_of(scene), 0.66 * G_PI, 1.34 * G_PI);
        outline(scene->pen, INK_TEXT, 1, 3 * scene->zoom);
    }
    if (decision->conduct != CONDUCT_GOOD)
        write_text(scene->pen, (Box){pose.at.x - 40, pose.at.y + radius_of(scene) + 4, 80, 22},
                   (Lettering){13 * scene->zoom, INK_FAULT, true, ALIGN_CENTRE}, "fault");
}

static void draw_recent(const Scene *scene, double position, bool impacts) {
    for (int index = MAX((int)ceil(position) - (impacts ? FADE_TICKS : 2), 0); index < position;
         index++)
        for (int side = 0; side < SIDES; side++) {
            StrikeOutcome outcome = replay_tick(scene->replay, index)->strikes[side].outcome;
            if (!impacts && outcome != STRIKE_NONE)
                draw_attack(scene, index, side, position - index);
            else if (impacts && strike_landed(outcome) && position - index >= 1)
                draw_impact(scene, index, side, position - index);
        }
}

void scene_draw_moment(const Scene *scene, double position) {
    const Rules *rules = &scene->replay->rules;
    cairo_save(scene->pen);
    cairo_rectangle(scene->pen, scene->box.x, scene->box.y, scene->box.width, scene->box.height);
    cairo_clip(scene->pen);
    for (int side = 0; side < SIDES; side++) {
        Pose pose = pose_at(scene, position, side);
        if (pose.fighter->hp > 0 && pose.fighter->uses > 0 && pose.fighter->cooldown == 0)
            fill_cone(scene, pose, side, rules->ranged_range, 0.12);
        if (pose.fighter->hp > 0)
            fill_cone(scene, pose, side, rules->melee_range, 0.3);
    }
    draw_recent(scene, position, false);
    for (int side = 0; side < SIDES; side++)
        draw_fighter(scene, position, side);
    draw_recent(scene, position, true);
    cairo_restore(scene->pen);
    cairo_new_path(scene->pen);
}
