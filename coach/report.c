#include "coach/report.h"

#include <math.h>

/* Pushing at a wall, spinning or standing still is reported only if it happens on more than 1 in
 * HABIT_IN_TICKS ticks. So brushing a wall, or a few turns in a row, is not reported. */
enum { HABIT_IN_TICKS = 25, MOST_PROBLEMS_SHOWN = 12 };

static PracticeResult result_of(const Scorecard *card, const char *name, int first, int count) {
    return (PracticeResult){.name = strdup(name),
                            .record = scorecard_record(card, first, count),
                            .score = round(scorecard_mean(card, first, count).score * 1000) / 1000};
}

/* Replaces each {singular|plural} in the text with the form that fits the count. Edits the text in
 * place, and returns it. */
static char *agree(int count, char *text) {
    for (char *open; (open = strchr(text, '{'));) {
        char *bar = strchr(open, '|'), *close = strchr(open, '}');
        char *form = count == 1 ? open + 1 : bar + 1, *end = count == 1 ? bar : close;
        memmove(open, form, (size_t)(end - form));
        memmove(open + (end - form), close + 1, strlen(close + 1) + 1);
    }
    return text;
}

#define add_reason(why, name, times, ...)                                                          \
    if ((times) > 0)                                                                               \
    arrput(*(why), ((Observation){.cause = (name),                                                 \
                                  .count = (times),                                                \
                                  .message = agree(times, text_format(__VA_ARGS__))}))

static void add_misses(Observation **why, const Scorecard *card) {
    const int *swings = card->misses[ATTACK_MELEE], *shots = card->misses[ATTACK_RANGED];
    const Rules *rules = &card->rules;
    add_reason(why, "range", swings[STRIKE_RANGE] + shots[STRIKE_RANGE],
               "{attack was|attacks were} out of range (swings: %d, shots: %d): swings reach %g "
               "and shots %g, "
               "after the opponent has moved",
               swings[STRIKE_RANGE], shots[STRIKE_RANGE], rules->melee_range, rules->ranged_range);
    add_reason(why, "aim", swings[STRIKE_AIM] + shots[STRIKE_AIM],
               "{attack|attacks} missed by aim (swings: %d, shots: %d): first face within %g° of "
               "where the "
               "opponent will be",
               swings[STRIKE_AIM], shots[STRIKE_AIM], rules->cone_degrees);
    add_reason(why, "cooldown", shots[STRIKE_COOLDOWN],
               "{shot was|shots were} tried during the cooldown: wait for "
               "ranged_cooldown_remaining to be 0");
    add_reason(why, "no_ammunition", shots[STRIKE_NO_AMMUNITION],
               "{shot was|shots were} tried with no ammunition: check ranged_uses_remaining");
}

static void add_reasons(Observation **why, const Scorecard *card) {
    const Tally *tally = &card->tally;
    int habit = tally->ticks / HABIT_IN_TICKS;
    add_reason(why, "no_attack", card->without_attack,
               "{match|matches} that it did not win had no attack of its own: face the opponent, "
               "and use attack_melee or attack_ranged");
    add_misses(why, card);
    add_reason(why, "parried", tally_count(tally, STRIKE_PARRIED),
               "{shot was|shots were} parried: fire at less predictable moments, or from the side");
    add_reason(why, "defend_facing", tally->defends_facing_wrong,
               "{blow|blows} landed on it in full while it defended: %s",
               card->rules.parry ? "a parry stops only a shot from the front"
                                 : "defend works only with your back to the attacker");
    /* A parry is a guess that even a good bot often gets wrong. So under rules with parries, wasted
     * defends are reported only if no defend blocked anything. */
    add_reason(why, "defend",
               card->rules.parry && tally->blocks + tally->parries > 0
                   ? 0
                   : tally->defends - tally->blocks,
               "of %d defends blocked nothing", tally->defends);
    add_reason(
        why, "hill", (int)(tally->hill_taken - tally->hill_dealt),
        "more HP {was|were} lost to the hill than won by it: leave for next_hill sooner, and step "
        "in whenever the opponent is alone there");
    /* If a bot has enough shots for a knockout, leftover shots are normal and are not reported. */
    const Rules *rules = &card->rules;
    bool shots_are_scarce = rules->ranged_uses * rules->ranged_damage < rules->starting_hp;
    add_reason(why, "unfired", shots_are_scarce ? card->unfired_shots : 0,
               "{shot was|shots were} never fired, in matches that it did not win");
    add_reason(why, "wall", tally->wall_pushes > habit ? tally->wall_pushes : 0,
               "{tick|ticks} {was|were} spent pushing at a wall: steer along it, or away");
    add_reason(why, "spin", tally->spins > habit ? tally->spins : 0,
               "{tick|ticks} {was|were} spent spinning on the spot: rotate takes the direction to "
               "face, which is the opponent's position minus your own");
    add_reason(why, "still", tally->stills > habit ? tally->stills : 0,
               "{tick|ticks} {was|were} spent standing still, by idling or by a step of (0, 0): dx "
               "and dy are the "
               "step to take");
    add_reason(
        why, "double_knockout", card->double_knockouts,
        "{match was|matches were} drawn as both fell on one tick: bots with equal HP that trade "
        "blows always draw, so get ahead with a hit that the opponent does not return");
    add_reason(why, "stalemate", card->stalemates,
               "{match was a stalemate|matches were stalemates}, with equal HP at the tick limit: "
               "one more hit wins them");
}

const char *rules_title(const Rules *rules) {
    return rules_name(rules) ? rules_name(rules) : "custom";
}

PracticeReport *practice_report(const Scorecard *card) {
    PracticeReport *report = malloc(sizeof *report);
    *report = (PracticeReport){.total = result_of(card, card->name, 0, card->count),
                               .hits = tally_hits(&card->tally),
                               .studied = card->studied,
                               .rules = rules_title(&card->rules),
                               .has_hill = card->rules.hill_radius > 0,
                               .tally = card->tally};
    add_reasons(&report->reasons, card);
    OWNED Record *records = scorecard_records(card);
    if (card->scale && record_matches(&report->total.record) > 0)
        report->verdict = scale_verdict(card->scale, records);
    for (int index = 0; index < card->count; index++) {
        report->faults += card->results[index].faults[index % SIDES];
        report->forfeit_wins +=
            card->scores[index].score == 1 && card->results[index].reason == REASON_FORFEIT;
    }
    for (int i = 0, each = card->seeds * SIDES; i < arrlen(card->opponents); i++) {
        arrput(report->opponents, result_of(card, card->opponents[i], i * each, each));
        report->opponents[i].tally = card->tallies[i];
    }
    for (int i = 0; i < MIN(arrlen(card->problems), MOST_PROBLEMS_SHOWN); i++)
        arrput(report->problems,
               ((Observation){NULL, card->problems[i].count, strdup(card->problems[i].line)}));
    return report;
}

static void free_observations(Observation *observations) {
    for (int i = 0; i < arrlen(observations); i++)
        free(observations[i].message);
    arrfree(observations);
}

void practice_report_free(PracticeReport *report) {
    for (int i = 0; i < arrlen(report->opponents); i++)
        free(report->opponents[i].name);
    arrfree(report->opponents);
    free_observations(report->reasons);
    free_observations(report->problems);
    free(report->total.name);
    free(report->verdict);
    free(report);
}
