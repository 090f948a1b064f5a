/* A bot's own time: its CPU since its last answer, plus the time that it slept or blocked.
 *
 * The kernel counts CPU, and time spent waiting for a processor; what remains of wall time was
 * spent blocked. The wait for a processor is booked only when it ends, so that sum is trusted only
 * at moments when the worker is seen asleep. This file is the arithmetic alone, in nanoseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MILLISECOND INT64_C(1000000)

typedef struct {
    int64_t wall, cpu;
    int64_t run_delay; /* all the time that was neither charged as CPU nor spent blocked */
    bool asleep;       /* with no answer waiting to be read */
} Reading;

typedef struct {
    Reading answered;  /* at the last answer */
    Reading mark;      /* blocked time is counted up to here */
    int64_t last_look; /* wall time */
    bool looked;       /* during this call */
    int64_t blocked;
    int64_t watched; /* wall time of this call, less any stretch in which the host was stopped */
    int64_t used;    /* the bot's own time in this call */
} Clock;

/* The longest that the host should wait between two looks. */
#define CLOCK_LOOK_INTERVAL (5 * MILLISECOND)

void clock_ask(Clock *clock, int64_t wall);

/* Brings `used` up to date while the bot has not answered. */
void clock_look(Clock *clock, Reading reading);

/* Settles `used`. CPU from here on belongs to the next call. */
void clock_answer(Clock *clock, int64_t wall, int64_t cpu);
