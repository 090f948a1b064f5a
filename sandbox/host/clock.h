/* Computes a bot's own time: its CPU time since its last answer, plus the time that it slept or
 * blocked.
 *
 * The kernel counts CPU time, and time spent waiting for a processor. The rest of the wall-clock
 * time was spent blocked. The kernel records a wait for a processor only when the wait ends, so
 * this subtraction is trusted only when the worker is seen asleep.
 *
 * This file has only the arithmetic. Times are in nanoseconds, and `now` is the monotonic clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MILLISECOND INT64_C(1000000)

typedef struct {
    int64_t now, cpu;
    int64_t run_delay; /* Total time that was neither charged as CPU time nor spent blocked. */
    bool asleep;       /* The worker is asleep, and no answer is waiting to be read. */
} Reading;

typedef struct {
    Reading answered; /* The reading at the last answer for which the CPU time was read. */
    /* Wall-clock time from `answered` to the latest answer. It is an upper bound on the CPU time
     * spent in that period. */
    int64_t unread;
    int unread_calls;
    Reading mark;      /* Blocked time has been counted up to this reading. */
    int64_t last_look; /* Wall-clock time of the last clock_look or clock_ask. */
    bool looked;       /* Set once clock_look has run during this call to the bot. */
    int64_t blocked;
    /* Wall-clock time of this call, excluding periods when the host was stopped. */
    int64_t watched;
    int64_t used; /* The bot's own time in this call. */
} Clock;

/* The longest that the host should wait between two calls of clock_look. */
#define CLOCK_LOOK_INTERVAL (5 * MILLISECOND)

void clock_ask(Clock *clock, int64_t now);

/* Brings `used` up to date while the bot has not answered. */
void clock_look(Clock *clock, Reading reading);

/* Returns true if the answer is certainly on time, which saves reading the bot's CPU time. A bot
 * has one thread, so its CPU time cannot grow faster than wall-clock time. The answer is accepted
 * if the CPU time was last read less than a fiftieth of `limit` ago. The bot is not charged for
 * that short period later, so any error is in its favour. */
bool clock_answer_unread(Clock *clock, int64_t now, int64_t limit);

/* Returns a lower bound on the CPU time that the bot has used since its last answer. */
int64_t clock_cpu_since_answer(const Clock *clock, int64_t cpu);

/* Sets the final value of `used` for this call. Later CPU time is charged to the next call. */
void clock_answer(Clock *clock, int64_t now, int64_t cpu);
