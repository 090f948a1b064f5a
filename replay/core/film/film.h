/* A Film is the plan for showing a match: its pace, camera, commentary and visual effects. The web
 * viewer, the GIF and the terminal animation all follow the same Film.
 *
 * A position is a point in the match's time. It runs from 0 to the match's length, and tick t plays
 * out between positions t and t + 1. A beat is the time that one tick takes at a speed of 1. */
#pragma once

#include "replay/replay.h"

enum { BEATS_A_SECOND = 8 };

/* The square of the arena that is in view. */
typedef struct {
    Vector centre;
    double span;
} Framing;

/* The rectangle of the arena that must be in view, whatever the picture's aspect ratio. */
typedef struct {
    Vector centre, size;
} Focus;

/* A line of commentary, for the positions from `from` up to `until`. */
typedef struct {
    int from, until;
    int side; /* the side that the remark favours, or WINNER_DRAW */
    char *text;
} Remark;

typedef enum {
    MOMENT_HIT,
    MOMENT_MISS,
    MOMENT_PARRY, /* belongs to the bot that parried */
    MOMENT_HILL,
    MOMENT_FAULT,
    MOMENT_WARNING,
    MOMENT_PRINT,
    MOMENT_KINDS
} MomentKind;
extern const char *const MOMENT_NAMES[MOMENT_KINDS];

typedef struct {
    int first, last;
} Run;

/* One thing that a bot did, such as a hit or a print. Near-identical repeats share one Moment,
 * which lists all the ticks on which they happened. */
typedef struct {
    int side;
    MomentKind kind;
    char *text;
    Run *runs; /* an array of tick ranges, in order; the first may start at TICK_LOAD */
} Moment;

/* A visual effect. It is drawn at the positions after `tick`, up to `tick + lasts`. */
typedef struct {
    int tick, side;
    double lasts;
    double reach;        /* the size in arena units of a figure such as a shot or the hill */
    const char *figures; /* names from web/viewer/figures.json, separated by spaces */
    char words[40];
    Vector place; /* where to draw a figure that is on the floor rather than on a fighter */
} Cue;

typedef struct {
    const Replay *replay;
    int length;
    int end;         /* the last position: `length`, plus a few ticks after a knockout */
    Moment *moments; /* an array */
    /* For each tick, true if it has a hit, parry or fault, or begins one of a Moment's `runs`. */
    bool *eventful;
    double *speeds;  /* the playback speed at each position before `end` */
    Focus *focuses;  /* what the camera must show at each position up to `length` */
    Remark *remarks; /* an array, in order of time */
    Cue *cues;       /* an array in drawing order, bottom layer first */
} Film;

/* The replay must outlive the film. */
Film *film_new(const Replay *replay);
void film_free(Film *film);

double film_speed(const Film *film, double position);

/* Returns the position reached after playing for `beats`, or the film's end if that comes first. */
double film_advance(const Film *film, double position, double beats);

/* Returns the camera's view for a square picture. The view includes as little as possible of the
 * space outside the arena. */
Framing film_framing(const Film *film, double position);

/* Returns the Framing span that shows the whole arena. */
double film_widest(const Film *film);

/* Returns the remark that is shown at this position, or NULL if there is none. */
const Remark *film_remark(const Film *film, double position);
