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
    int64_t outer, cpu;
    int64_t run_delay; /* all the time that was neither charged as CPU nor spent blocked */
    bool asleep;       /* with no answer waiting to be read */
} Reading;

typedef struct {
    Reading answered; /* at the last answer at which the CPU was read */
    int64_t unread;   /* wall time from then to the last answer, which bounds the CPU spent in it */
    int unread_calls;
    Reading mark;      /* blocked time is counted up to here */
    int64_t last_look; /* wall time */
    bool looked;       /* during this call */
    int64_t blocked;
    int64_t watched; /* wall time of this call, less any stretch in which the host was stopped */
    int64_t used;    /* the bot's own time in this call */
} Clock;

/* The longest that the host should wait between two looks. */
#define CLOCK_LOOK_INTERVAL (5 * MILLISECOND)

void clock_ask(Clock *clock, int64_t outer);

/* Brings `used` up to date while the bot has not answered. */
void clock_look(Clock *clock, Reading reading);

/* A bot has one thread, so its CPU cannot outrun the outer sandbox. While less than a fiftieth of
 * the limit has passed since it was last read, this settles a call as being in time, and gives
 * true. The next call that is read is forgiven all that stretch, so the error is always for the
 * bot. */
bool clock_answer_unread(Clock *clock, int64_t outer, int64_t limit);

/* The CPU that it has used since its last answer, at least. */
int64_t clock_cpu_since_answer(const Clock *clock, int64_t cpu);

/* Settles `used`. CPU from here on belongs to the next call. */
void clock_answer(Clock *clock, int64_t outer, int64_t cpu);
