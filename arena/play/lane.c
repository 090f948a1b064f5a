#include "lane.h"

#include "play/rematch.h"
#include "support/stop.h"

#include <sched.h>
#include <stdatomic.h>

enum { NAP_US = 5000 };

typedef struct {
    Lane *lane;
    const MatchPlan *plan;
    Usage before[SIDES]; /* as of the last tick */
} Watch;

void lane_enter(Lane *lane) {
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET(lane->core, &core);
    sched_setaffinity(0, sizeof core, &core); /* the fork server and its workers inherit this */
    /* The fork server and workers inherit SCHED_BATCH too. With that policy, a process that wakes
     * up does not preempt the process that woke it, which saves a context switch or two on every
     * tick. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    tier_count(lane->core, lane->tier, 1);
}

void lane_leave(Lane *lane) {
    tier_count(lane->core, lane->tier, -1);
}

void lane_set_tier(Lane *lane, int tier) {
    tier_count(lane->core, tier, 1);
    tier_count(lane->core, lane->tier, -1);
    lane->tier = tier;
}

/* Moves the lane to a slower tier if a bot has used too much time for the current tier. The
 * projection assumes that each remaining tick takes as long as the bot's last tick. */
static void check_tier(const Watch *watch, const Usage usage[SIDES], int ticks) {
    Lane *lane = watch->lane;
    SlowMatch slow = {.plan = *watch->plan};
    for (int side = 0; side < SIDES; side++) {
        gint64 own_us = usage[side].own_us,
               last_us = ticks ? own_us - watch->before[side].own_us : 0;
        if (tier_of_cost(own_us) > lane->tier)
            slow.expected_us[side] = own_us + last_us * (watch->plan->rules->max_ticks - ticks);
    }
    if (slow.expected_us[0] + slow.expected_us[1] == 0)
        return;
    lane_set_tier(lane, tier_of_cost(MAX(slow.expected_us[0], slow.expected_us[1])));
    lane->found_slow(lane, &slow);
}

static bool has_time(const Lane *lane) {
    return !lane->end || g_get_monotonic_time() < lane->end;
}

/* Pauses so that faster matches on this core can run. The pause ends early if a bot keeps computing
 * after it has answered, because the bot could otherwise reach its CPU limit. */
static void give_way(const Lane *lane, const Workers *workers, gint64 cpu_us) {
    for (gint64 rested_us = 0, due_us;
         (due_us = tier_rest_us(lane->core, lane->tier, cpu_us)) > rested_us && !stop_requested() &&
         has_time(lane) && workers_are_idle(workers);
         rested_us += NAP_US)
        g_usleep((gulong)MIN(NAP_US, due_us - rested_us));
}

static bool charge_budgets(const Watch *watch, const Usage usage[SIDES]) {
    bool is_left = true;
    for (int side = 0; side < SIDES; side++) {
        gint64 spent = usage[side].own_us - watch->before[side].own_us;
        if (watch->plan->budgets[side])
            is_left &= atomic_fetch_sub(watch->plan->budgets[side], spent) > spent;
    }
    return is_left;
}

static bool before_tick(void *context, const Workers *workers, int ticks) {
    Watch *watch = context;
    Usage usage[SIDES] = {workers_usage(workers, 0), workers_usage(workers, 1)};
    if (!charge_budgets(watch, usage))
        return false;
    if (watch->lane->found_slow)
        check_tier(watch, usage, ticks);
    give_way(watch->lane, workers,
             usage[0].cpu_us - watch->before[0].cpu_us + usage[1].cpu_us - watch->before[1].cpu_us);
    watch->before[0] = usage[0];
    watch->before[1] = usage[1];
    return has_time(watch->lane);
}

static PlayedMatch *play_once(Lane *lane, const MatchPlan *plan, GError **error) {
    if (!lane->sandbox)
        lane->sandbox = sandbox_open(lane->sandbox_choice, error);
    Watcher watcher = {.before_tick = before_tick, .context = &(Watch){.lane = lane, .plan = plan}};
    PlayedMatch *match =
        lane->sandbox ? play_match_watched(lane->sandbox, plan, &watcher, error) : NULL;
    if (!match)
        g_clear_pointer(&lane->sandbox, sandbox_close); /* the next match opens a new sandbox */
    return match;
}

PlayedMatch *lane_play(Lane *lane, const MatchPlan *plan, GError **error) {
    g_autoptr(PlayedMatch) first = play_once(lane, plan, error);
    if (!first || !plan->counts || !rematch_is_due(first))
        return g_steal_pointer(&first);
    g_autoptr(PlayedMatch) second = play_once(lane, plan, error);
    return second && !rematch_stands(first, second) ? g_steal_pointer(&first)
                                                    : g_steal_pointer(&second);
}
