/* Computes a bot's "own time", to which its time limits apply: its CPU time since its last answer,
 * plus the time that it slept or blocked.
 *
 * The kernel reports a process's CPU time and its run delay, which is the time spent waiting for a
 * processor. Blocked time is the wall-clock time minus those two. The kernel adds a wait to the run
 * delay only when the wait ends, so blocked time is computed only while the worker is asleep.
 *
 * This file has only the arithmetic. Times are in nanoseconds, and `now` is the monotonic clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MILLISECOND INT64_C(1000000)

typedef struct {
    int64_t now, cpu;
    int64_t run_delay; /* Total time waiting for a processor, plus uncharged CPU time. */
    bool asleep;       /* The worker is asleep, and no answer is waiting to be read. */
} Reading;

typedef struct {
    Reading answered; /* Taken at the last answer at which the host read the CPU time. */
    /* Wall-clock time from the `answered` reading to the latest answer. The CPU time was not read
     * in that period, and cannot have been more than this. */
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

/* Updates the bot's time in `used` while the host is still waiting for the answer. */
void clock_look(Clock *clock, Reading reading);

/* Returns true if the answer is certainly on time, so the caller can skip reading the bot's CPU
 * time. That is so if the last reading is younger than both `limit` / 50 and CLOCK_LOOK_INTERVAL,
 * because a bot has one thread and cannot use more CPU time than has passed. The time that has
 * passed is deducted from the bot's next charge, so any error is in its favour. */
bool clock_answer_unread(Clock *clock, int64_t now, int64_t limit);

/* Returns a lower bound on the CPU time that the bot has used since its last answer. */
int64_t clock_cpu_since_answer(const Clock *clock, int64_t cpu);

/* Sets the final value of `used` for this call. Later CPU time is charged to the next call. */
void clock_answer(Clock *clock, int64_t now, int64_t cpu);
