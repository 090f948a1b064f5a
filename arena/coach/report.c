#include "coach/report.h"

#include <math.h>

/* Brushing a wall, or a few turns in a row, is not a habit. */
enum { HABIT_IN_TICKS = 25, MOST_PROBLEMS_SHOWN = 12 };

static PracticeResult result_of(const Practice *practice, const char *name, int first, int count) {
    int by_half_points[3] = {0};
    for (int index = first; index < first + count; index++)
        by_half_points[(int)(2 * practice->scores[index].score)] += practice->scores[index].played;
    Score mean = practice_mean(practice, first, count);
    return (PracticeResult){name,
                            {by_half_points[2], by_half_points[1], by_half_points[0],
                             round(mean.margin * 10) / 10 + 0.0},
                            round(mean.score * 1000) / 1000};
}

static void clear_remark(void *remark) {
    g_free(((Remark *)remark)->message);
}

static GArray *remarks_new(void) {
    GArray *remarks = g_array_new(FALSE, FALSE, sizeof(Remark));
    g_array_set_clear_func(remarks, clear_remark);
    return remarks;
}

G_GNUC_PRINTF(4, 5)
static void add_reason(GArray *why, const char *cause, int count, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (count > 0)
        g_array_append_vals(why, &(Remark){cause, count, g_strdup_vprintf(format, arguments)}, 1);
    va_end(arguments);
}

static void add_misses(GArray *why, const Tally *tally, const Rules *rules) {
    const int *swings = tally->strikes[ATTACK_MELEE], *shots = tally->strikes[ATTACK_RANGED];
    add_reason(why, "range", swings[STRIKE_RANGE] + shots[STRIKE_RANGE],
               "attacks were out of range (%d swings, %d shots): swings reach %g and shots %g, "
               "after the opponent has moved",
               swings[STRIKE_RANGE], shots[STRIKE_RANGE], rules->melee_range, rules->ranged_range);
    add_reason(why, "aim", swings[STRIKE_AIM] + shots[STRIKE_AIM],
               "attacks missed by aim (%d swings, %d shots): first face within %g° of where the "
               "opponent will be",
               swings[STRIKE_AIM], shots[STRIKE_AIM], rules->cone_degrees);
    add_reason(why, "cooldown", shots[STRIKE_COOLDOWN],
               "shots were tried during the cooldown: wait for ranged_cooldown_remaining to be 0");
    add_reason(why, "no_ammunition", shots[STRIKE_NO_AMMUNITION],
               "shots were tried with no ammunition: check ranged_uses_remaining");
}

static GArray *reasons(const Practice *practice) {
    const Tally *tally = &practice->tally;
    GArray *why = remarks_new();
    int habit = tally->ticks / HABIT_IN_TICKS;
    add_misses(why, tally, practice->plan.rules);
    add_reason(
        why, "defend_facing", tally->defends_facing_wrong,
        "blows landed in full while defending: defend works only with your back to the attacker");
    add_reason(why, "defend", tally->defends - tally->blocks, "of %d defends blocked nothing",
               tally->defends);
    /* Where there are shots enough for a knockout, some are always left. */
    const Rules *rules = practice->plan.rules;
    bool shots_are_scarce = rules->ranged_uses * rules->ranged_damage < rules->starting_hp;
    add_reason(why, "unfired", shots_are_scarce ? practice->unfired_shots : 0,
               "shots were never fired, in games that it did not win");
    add_reason(why, "wall", tally->wall_pushes > habit ? tally->wall_pushes : 0,
               "ticks went on pushing at a wall: steer along it, or away");
    add_reason(why, "spin", tally->spins > habit ? tally->spins : 0,
               "ticks went on spinning on the spot: rotate takes the direction to face, the "
               "opponent's position less your own");
    add_reason(why, "still", tally->stills > habit ? tally->stills : 0,
               "ticks went on standing still, by idling or by a step of (0, 0): dx and dy are the "
               "step to take");
    add_reason(why, "stalemate", practice->stalemates,
               "games were stalemates, with equal HP at the tick limit: one more hit wins them");
    return why;
}

static gboolean add_problem(void *text, void *counted, void *problems) {
    Remark problem = {NULL, ((const Problem *)counted)->count, g_strdup(text)};
    return g_array_append_val(problems, problem)->len >= MOST_PROBLEMS_SHOWN;
}

PracticeReport *practice_report(const Practice *practice) {
    const PracticePlan *plan = &practice->plan;
    PracticeReport report = {result_of(practice, plan->bot->name, 0, practice->count),
                             tally_landed(&practice->tally, ATTACK_MELEE) +
                                 tally_landed(&practice->tally, ATTACK_RANGED),
                             g_array_new(FALSE, FALSE, sizeof(PracticeResult)),
                             reasons(practice),
                             remarks_new(),
                             practice->studied};
    for (int index = 0; index < practice->count; index++)
        report.faults += practice->results[index].faults[index % SIDES];
    int each = plan->seeds * SIDES;
    for (guint i = 0; i < plan->opponents->len; i++) {
        const Bot *opponent = plan->opponents->pdata[i];
        PracticeResult result = result_of(practice, opponent->name, (int)i * each, each);
        g_array_append_val(report.opponents, result);
    }
    g_tree_foreach(practice->problems, add_problem, report.problems);
    return g_memdup2(&report, sizeof report);
}

void practice_report_free(PracticeReport *report) {
    g_array_unref(report->opponents);
    g_array_unref(report->reasons);
    g_array_unref(report->problems);
    g_free(report);
}
