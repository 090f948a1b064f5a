/* What a practice shows, and what to do about it. */
#include "coach/practice.h"

#include "replay/story.h"
#include "support/table.h"
#include "support/text.h"

#include <math.h>

/* Brushing a wall, or a few turns in a row, is not a habit. */
enum { HABIT_IN_TICKS = 25, MOST_PROBLEMS_SHOWN = 12 };

static json_t *record_of(const Practice *practice, const char *name, int first, int count) {
    int by_half_points[3] = {0};
    for (int index = first; index < first + count; index++)
        by_half_points[(int)(2 * practice->scores[index].score)]++;
    Score mean = practice_mean(practice, first, count);
    return json_pack("{ss si si si sf sf}", "name", name, "wins", by_half_points[2], "draws",
                     by_half_points[1], "losses", by_half_points[0], "score",
                     round(mean.score * 1000) / 1000, "hp_margin",
                     round(mean.margin * 10) / 10 + 0.0);
}

static void add_reason(json_t *why, const char *cause, int count, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

static void add_reason(json_t *why, const char *cause, int count, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (count > 0)
        json_array_append_new(
            why, json_pack("{ss si ss}", "cause", cause, "count", count, "message", message));
}

static void add_misses(json_t *why, const Tally *tally, const Rules *rules) {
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

static json_t *reasons(const Practice *practice) {
    const Tally *tally = &practice->tally;
    json_t *why = json_array();
    int habit = tally->ticks / HABIT_IN_TICKS;
    add_misses(why, tally, practice->plan.rules);
    add_reason(
        why, "defend_facing", tally->defends_facing_wrong,
        "blows landed in full while defending: defend works only with your back to the attacker");
    add_reason(why, "defend", tally->defends - tally->blocks, "of %d defends blocked nothing",
               tally->defends);
    add_reason(why, "unfired", practice->unfired_shots,
               "shots were never fired, in games that it did not win");
    add_reason(why, "wall", tally->wall_pushes > habit ? tally->wall_pushes : 0,
               "ticks went on pushing at a wall: steer along it, or away");
    add_reason(why, "spin", tally->spins > habit ? tally->spins : 0,
               "ticks went on spinning on the spot: rotate takes the direction to face, the "
               "opponent's position less your own");
    add_reason(why, "stalemate", practice->stalemates,
               "games were stalemates, with equal HP at the tick limit: one more hit wins them");
    return why;
}

static gboolean add_problem(void *text, void *count, void *problems) {
    json_array_append_new(problems,
                          json_pack("{ss si}", "message", text, "count", GPOINTER_TO_INT(count)));
    return json_array_size(problems) >= MOST_PROBLEMS_SHOWN;
}

json_t *practice_report(const Practice *practice) {
    const PracticePlan *plan = &practice->plan;
    json_t *report = record_of(practice, plan->bot->name, 0, practice->count),
           *opponents = json_array(), *problems = json_array();
    int each = plan->seeds * SIDES;
    for (guint i = 0; i < plan->opponents->len; i++)
        json_array_append_new(opponents,
                              record_of(practice, ((const Bot *)plan->opponents->pdata[i])->name,
                                        (int)i * each, each));
    g_tree_foreach(practice->problems, add_problem, problems);
    json_object_set_new(report, "hits",
                        json_integer(tally_landed(&practice->tally, ATTACK_MELEE) +
                                     tally_landed(&practice->tally, ATTACK_RANGED)));
    json_object_set_new(report, "opponents", opponents);
    json_object_set_new(report, "why", reasons(practice));
    json_object_set_new(report, "problems", problems);
    return report;
}

static void append_headline(GString *out, const json_t *report) {
    g_string_append_printf(out,
                           "%s won %.0f, drew %.0f and lost %.0f: %.0f%% of the points, with %.0f "
                           "hits and an HP margin of %+.1f.\n\n",
                           row_text(report, "name"), row_number(report, "wins"),
                           row_number(report, "draws"), row_number(report, "losses"),
                           100 * row_number(report, "score"), row_number(report, "hits"),
                           row_number(report, "hp_margin"));
}

static void append_reasons(GString *out, const json_t *report, const char *heading,
                           const char *bullet) {
    const json_t *why = json_object_get(report, "why"),
                 *problems = json_object_get(report, "problems");
    if (json_array_size(why) + json_array_size(problems) > 0)
        g_string_append(out, heading);
    for (size_t i = 0; i < json_array_size(problems); i++)
        g_string_append_printf(out, "%s%.0f× %s\n", bullet,
                               row_number(json_array_get(problems, i), "count"),
                               row_text(json_array_get(problems, i), "message"));
    for (size_t i = 0; i < json_array_size(why); i++)
        g_string_append_printf(out, "%s%.0f %s.\n", bullet,
                               row_number(json_array_get(why, i), "count"),
                               row_text(json_array_get(why, i), "message"));
}

void practice_describe(GString *out, const json_t *report, bool colour) {
    const json_t *opponents = json_object_get(report, "opponents");
    g_autoptr(Table) table = table_new("against\t>won\t>drawn\t>lost\t>HP margin");
    for (size_t i = 0; i < json_array_size(opponents); i++) {
        const json_t *record = json_array_get(opponents, i);
        table_add(table, "%s", row_text(record, "name"));
        table_add(table, "%.0f", row_number(record, "wins"));
        table_add(table, "%.0f", row_number(record, "draws"));
        table_add(table, "%.0f", row_number(record, "losses"));
        table_add(table, "%+.1f", row_number(record, "hp_margin"));
    }
    append_headline(out, report);
    table_render(table, out, colour);
    append_reasons(out, report, "\nWhy:\n", "  ");
}

void practice_markdown(GString *out, const json_t *report, const Practice *practice) {
    const json_t *opponents = json_object_get(report, "opponents");
    append_headline(g_string_append(out, "## Practice report\n\n"), report);
    g_string_append(out, "| against | won | drawn | lost | HP margin |\n|---|---|---|---|---|\n");
    for (size_t i = 0; i < json_array_size(opponents); i++) {
        const json_t *record = json_array_get(opponents, i);
        g_autofree char *name = g_strdelimit(g_strdup(row_text(record, "name")), "|`<>[]", '_');
        g_string_append_printf(out, "| %s | %.0f | %.0f | %.0f | %+.1f |\n", name,
                               row_number(record, "wins"), row_number(record, "draws"),
                               row_number(record, "losses"), row_number(record, "hp_margin"));
    }
    append_reasons(out, report, "\n### Why\n\n", "- ");
    if (!practice->worst_replay)
        return;
    g_string_append_printf(out, "\n### Its worst game, as side %c\n\n```text\n",
                           'A' + practice->worst_index % SIDES);
    story_timeline(out, practice->worst_replay);
    g_string_append(out, "```\n");
}
