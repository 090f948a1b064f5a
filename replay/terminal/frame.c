#include "terminal/frame.h"

#include "replay/story.h"

#include <math.h>

enum {
    MOST_ROWS = 50,
    OTHER_ROWS = 8,
    BAR_CELLS = 20,
    TRAIL_TICKS = 4,
    NAME_CHARACTERS = 20,
    PLAIN = SIDES
};

typedef struct {
    const char *glyph;
    int side;
} Cell;

/* The arena as a grid of characters. A character is twice as tall as it is wide, so the grid has
 * twice as many columns as rows, to look square. */
typedef struct {
    int rows, columns;
    double arena_size;
    Cell cells[MOST_ROWS][2 * MOST_ROWS];
} Grid;

static void paint(GString *out, const Display *display, int side, const char *text) {
    static const char *const styles[] = {"\033[1;38;5;75m", "\033[1;38;5;214m", "\033[2m"};
    g_string_append_printf(out, "%s%s%s", display->colour ? styles[side] : "", text,
                           display->colour ? "\033[0m" : "");
}

/* Sets the cell that is `offset` columns and rows away from a point in the arena. */
static void mark(Grid *grid, Vector point, Vector offset, Cell cell) {
    double column = round(point.x / grid->arena_size * (grid->columns - 1)) + offset.x;
    double row = round((1 - point.y / grid->arena_size) * (grid->rows - 1)) - offset.y;
    if (column >= 0 && column < grid->columns && row >= 0 && row < grid->rows)
        grid->cells[(int)row][(int)column] = cell;
}

static void mark_history(Grid *grid, const Replay *replay, int position, int side) {
    const Fighter *now = replay_before(replay, position);
    for (int before = MAX(position - TRAIL_TICKS, 0); before < position; before++)
        mark(grid, replay_before(replay, before)[side].position, (Vector){0},
             (Cell){.glyph = "·", .side = side});
    if (position == 0 ||
        !strike_landed(tick_strike(replay_tick(replay, position - 1), side).outcome))
        return;
    Vector line = vector_subtract(now[1 - side].position, now[side].position);
    for (int step = 0; step < grid->columns; step++)
        mark(grid, vector_add(now[side].position, vector_scale(line, (double)step / grid->columns)),
             (Vector){0}, (Cell){.glyph = "*", .side = side});
}

static void mark_circle(Grid *grid, Vector centre, double radius, const char *glyph) {
    for (int step = 0; step < 4 * grid->columns && radius > 0; step++) {
        double angle = step * G_PI_2 / grid->columns;
        mark(grid, vector_add(centre, (Vector){radius * cos(angle), radius * sin(angle)}),
             (Vector){0}, (Cell){.glyph = glyph, .side = PLAIN});
    }
}

static void mark_fighters(Grid *grid, const Fighter fighters[SIDES]) {
    static const char *const arrows[] = {"→", "↗", "↑", "↖", "←", "↙", "↓", "↘"};
    for (int side = 0; side < SIDES; side++) {
        int eighth =
            (int)lround(atan2(fighters[side].facing.y, fighters[side].facing.x) / G_PI_4) & 7;
        mark(grid, fighters[side].position,
             (Vector){round(cos(eighth * G_PI_4)), round(sin(eighth * G_PI_4))},
             (Cell){.glyph = arrows[eighth], .side = side});
    }
    Vector apart = vector_scale(vector_subtract(fighters[1].position, fighters[0].position),
                                grid->rows / grid->arena_size);
    bool crowded = fabs(apart.x) < 0.5 && fabs(apart.y) < 1;
    double aside = fighters[1].position.x < grid->arena_size / 2 ? 1 : -1;
    mark(grid, fighters[1].position, (Vector){crowded ? aside : 0, 0},
         (Cell){.glyph = "B", .side = 1});
    mark(grid, fighters[0].position, (Vector){0}, (Cell){.glyph = "A", .side = 0});
}

static void end_line(GString *out) {
    g_string_append(out, "\033[K\r\n");
}

static void draw_border(GString *out, const Display *display, const char *left, const char *right,
                        int columns) {
    g_autoptr(GString) border = g_string_new(left);
    for (int column = 0; column < columns; column++)
        g_string_append(border, "─");
    paint(out, display, PLAIN, g_string_append(border, right)->str);
    end_line(out);
}

static void draw_arena(GString *out, const Replay *replay, int position, const Display *display) {
    int rows = CLAMP(MIN(display->rows - OTHER_ROWS, (display->columns - 2) / 2), 3, MOST_ROWS);
    Grid grid = {.rows = rows, .columns = 2 * rows, .arena_size = replay->rules.arena_size};
    const World *world = replay_world(replay, position);
    mark_circle(&grid, world->next_hill, replay->rules.hill_radius, ".");
    mark_circle(&grid, world->hill.centre, replay->rules.hill_radius, "#");
    for (int side = 0; side < SIDES; side++)
        mark_history(&grid, replay, position, side);
    mark_fighters(&grid, replay_before(replay, position));
    draw_border(out, display, "┌", "┐", grid.columns);
    for (int row = 0; row < rows; row++) {
        paint(out, display, PLAIN, "│");
        for (const Cell *cell = grid.cells[row]; cell < grid.cells[row] + grid.columns; cell++)
            if (cell->glyph)
                paint(out, display, cell->side, cell->glyph);
            else
                g_string_append_c(out, ' ');
        paint(out, display, PLAIN, "│");
        end_line(out);
    }
    draw_border(out, display, "└", "┘", grid.columns);
}

static void draw_corner(GString *out, const Replay *replay, int position, int side,
                        const Display *display) {
    const Fighter *fighter = &replay_before(replay, position)[side];
    g_autofree char *name = text_abridged(replay->bots[side].name, NAME_CHARACTERS);
    g_autofree char *act =
        position > 0 ? story_act(replay_tick(replay, position - 1), side) : g_strdup("");
    g_autoptr(GString) head = g_string_new(NULL);
    g_string_printf(head, "%c %s%*s ", 'A' + side, name, MAX(NAME_CHARACTERS - text_width(name), 0),
                    "");
    for (int cell = 0; cell < BAR_CELLS; cell++)
        g_string_append(head,
                        cell < fighter->hp / replay->rules.starting_hp * BAR_CELLS ? "█" : "░");
    paint(out, display, side, head->str);
    g_string_append_printf(out, " %4s HP  shots %d  cooldown %d", story_amount(fighter->hp).text,
                           fighter->uses, fighter->cooldown);
    end_line(out);
    bool king = position > 0 && story_king(replay_tick(replay, position - 1)) == side;
    g_string_append_printf(out, "  %s%s", act, king ? "; holds the hill" : "");
    end_line(out);
}

void frame_draw(GString *out, const Replay *replay, int position, const Display *display) {
    g_string_append(out, "\033[H");
    for (int side = 0; side < SIDES; side++)
        draw_corner(out, replay, position, side, display);
    draw_arena(out, replay, position, display);
    g_string_append(out, display->status);
    if (replay->rules.hill_radius > 0)
        g_string_append_printf(out, "  the hill # moves to . in %d",
                               replay_world(replay, position)->hill.ticks_left);
    end_line(out);
    paint(out, display, PLAIN, "space pause  ← → step  n next hit  - + speed  r restart  q quit");
    g_string_append(out, "\033[J");
}
