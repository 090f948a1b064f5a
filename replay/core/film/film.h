/* How a match is shown: its pace, camera and commentary, for the page, the GIF and the terminal.
 *
 * A position runs from 0 to the match's length, and tick t plays out between t and t + 1. A beat is
 * the time that one tick takes at a speed of 1. */
#pragma once

#include "replay/replay.h"

enum { BEATS_A_SECOND = 8 };

/* The square of the arena that is in view. */
typedef struct {
    Vector centre;
    double span;
} Framing;

/* The part of the plane that must be in view, whatever the picture's shape. */
typedef struct {
    Vector centre, size;
} Focus;

/* A line of commentary, for the positions from `from` up to `until`. */
typedef struct {
    int from, until;
    int side; /* whom it favours, or WINNER_DRAW */
    char *text;
} Remark;

typedef enum {
    MOMENT_HIT,
    MOMENT_MISS,
    MOMENT_FAULT,
    MOMENT_WARNING,
    MOMENT_PRINT,
    MOMENT_KINDS
} MomentKind;
extern const char *const MOMENT_NAMES[MOMENT_KINDS];

typedef struct {
    int first, last;
} Run;

/* Something that one bot did, with every tick on which it did much the same. */
typedef struct {
    int side;
    MomentKind kind;
    char *text;
    Run *runs; /* a list, in order; TICK_LOAD may be the first */
} Moment;

/* Something to draw, for the positions after `tick` and up to `lasts` later. */
typedef struct {
    int tick, side;
    double lasts;
    double reach;        /* in the arena's units, for a figure that stretches */
    const char *figures; /* names from viewer/figures.json, parted by spaces */
    char words[40];
    Vector place; /* for a figure that is on the floor, and not on a fighter */
} Cue;

typedef struct {
    const Replay *replay;
    int length;
    int end;         /* the last position, which after a knockout is past the length */
    Moment *moments; /* a list */
    bool *eventful;  /* for each tick: it has a blow or a fault, or begins a run */
    double *speeds;  /* for each position before the end */
    Focus *focuses;  /* for each position up to the length */
    Remark *remarks; /* a list, in order */
    Cue *cues;       /* a list, the lowest first */
} Film;

/* The replay must outlast it. */
Film *film_new(const Replay *replay);
void film_free(Film *film);

double film_speed(const Film *film, double position);

/* The position that many beats later, or the end. */
double film_advance(const Film *film, double position, double beats);

/* For a square picture. It shows no more of what is outside the arena than it must. */
Framing film_framing(const Film *film, double position);

/* The span that shows the whole arena. */
double film_widest(const Film *film);

/* NULL if nothing is being said. */
const Remark *film_remark(const Film *film, double position);
