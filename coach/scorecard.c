#include "coach/scorecard.h"

#include "replay/story.h"

#include <math.h>

enum {
    MOST_PROBLEMS = 200,
    HABIT_OF_MISSING = 4 /* a bot has this habit if it misses on over 1 in this many ticks */
};

Scorecard *scorecard_new(const char *name, char **opponents, const Rules *rules, int seeds) {
    Scorecard *card = malloc(sizeof *card);
    *card = (Scorecard){.name = strdup(name),
                        .opponents = opponents,
                        .rules = *rules,
                        .seeds = seeds,
                        .count = (int)arrlen(opponents) * seeds * SIDES};
    card->results = calloc(card->count + 1, sizeof(Result));
    card->scores = calloc(card->count + 1, sizeof(Score));
    card->tallies = calloc(arrlen(opponents) + 1, sizeof(Tally));
    return card;
}

void scorecard_free(Scorecard *card) {
    for (int i = 0; i < arrlen(card->problems); i++) {
        free(card->problems[i].line);
        free(card->problems[i].where);
        free(card->problems[i].text);
    }
    if (card->worst_replay)
        replay_free(card->worst_replay);
    arrfree(card->problems);
    text_list_free(card->opponents);
    free(card->name);
    free(card->results);
    free(card->scores);
    free(card->tallies);
    free(card);
}

static int compare_problems(const void *a, const void *b) {
    return strcmp(((const Problem *)a)->line, ((const Problem *)b)->line);
}

static void count_problem(Scorecard *card, const Note *note) {
    NoteKind kind = cause_kind(note->cause);
    OWNED char *told = story_note(note),
               *line = text_format("%s: %s", kind == NOTE_FAULT ? "fault" : "warning", told);
    Problem *known = card->problems
                         ? bsearch(&(Problem){.line = line}, card->problems,
                                   arrlenu(card->problems), sizeof(Problem), compare_problems)
                         : NULL;
    if (known) {
        known->count++;
    } else if (card->distinct[kind]++ < MOST_PROBLEMS) {
        arrput(card->problems,
               ((Problem){strdup(line), note->cause, strdup(note->where), strdup(note->text), 1}));
        qsort(card->problems, arrlenu(card->problems), sizeof(Problem), compare_problems);
    }
}

/* True if this match is the bot's worst so far. Of two equally bad matches, the one with the lower
 * index is worse, so the choice does not depend on the order in which matches finish. */
static bool is_worst(const Scorecard *card, int index) {
    const Score *own = &card->scores[index], *worst = &card->scores[card->worst_index];
    if (!card->worst_replay)
        return own->score < 1;
    if (own->score != worst->score)
        return own->score < worst->score;
    return own->margin != worst->margin ? own->margin < worst->margin : index < card->worst_index;
}

void scorecard_score(Scorecard *card, int index, const Result *result) {
    int side = index % SIDES;
    card->results[index] = *result;
    card->scores[index] =
        (Score){.score = result->winner == WINNER_DRAW ? 0.5 : (int)result->winner == side,
                .margin = result_margin(result, side),
                .played = true};
    card->double_knockouts += result->winner == WINNER_DRAW && result->reason == REASON_KNOCKOUT;
    card->stalemates += result->winner == WINNER_DRAW && result->reason == REASON_TICK_LIMIT;
}

/* Counts the misses that are worth reporting. Most misses cost little, so a miss is counted only if
 * the bot loses HP on the same tick, or if the bot misses often in a match that it does not win. */
static void count_misses(Scorecard *card, int index, const Replay *replay) {
    Tally match = {0};
    tally_add(&match, replay, index % SIDES);
    card->without_attack +=
        card->scores[index].score < 1 && match.ticks > 0 &&
        tally_hits(&match) + tally_misses(&match) + tally_count(&match, STRIKE_PARRIED) == 0;
    bool habit =
        card->scores[index].score < 1 && tally_misses(&match) * HABIT_OF_MISSING > match.ticks;
    for (int kind = 0; kind < ATTACK_KINDS; kind++)
        for (int outcome = 0; outcome < STRIKE_OUTCOME_COUNT; outcome++)
            card->misses[kind][outcome] += (habit ? match.strikes : match.costly)[kind][outcome];
}

void scorecard_study(Scorecard *card, int index, Replay **replay) {
    int side = index % SIDES;
    const Note *notes = (*replay)->notes;
    card->studied++;
    count_misses(card, index, *replay);
    tally_add(&card->tally, *replay, side);
    tally_add(&card->tallies[index / SIDES / card->seeds], *replay, side);
    for (int i = 0; i < arrlen(notes); i++)
        if (notes[i].side == side && notes[i].cause != CAUSE_PRINT)
            count_problem(card, &notes[i]);
    if (card->scores[index].score < 1)
        card->unfired_shots += replay_before(*replay, replay_length(*replay))[side].uses;
    if (!is_worst(card, index))
        return;
    if (card->worst_replay)
        replay_free(card->worst_replay);
    card->worst_replay = *replay;
    card->worst_index = index;
    *replay = NULL;
}

Score scorecard_mean(const Scorecard *card, int first, int count) {
    Score sum = {0};
    int played = 0;
    for (const Score *each = card->scores + first; each < card->scores + first + count; each++) {
        sum = (Score){.score = sum.score + each->score, .margin = sum.margin + each->margin};
        played += each->played;
    }
    return (Score){.score = sum.score / MAX(played, 1),
                   .margin = sum.margin / MAX(played, 1),
                   .played = played > 0};
}

Record scorecard_record(const Scorecard *card, int first, int count) {
    int by_half_points[3] = {0};
    for (int index = first; index < first + count; index++)
        by_half_points[(int)(2 * card->scores[index].score)] += card->scores[index].played;
    return (Record){.wins = by_half_points[2],
                    .draws = by_half_points[1],
                    .losses = by_half_points[0],
                    .hp_margin = round(scorecard_mean(card, first, count).margin * 10) / 10 + 0.0};
}

Record *scorecard_records(const Scorecard *card) {
    Record *records = calloc(arrlen(card->opponents) + 1, sizeof *records);
    for (int i = 0, each = card->seeds * SIDES; i < arrlen(card->opponents); i++)
        records[i] = scorecard_record(card, i * each, each);
    return records;
}

bool scorecard_forfeited_all(const Scorecard *card) {
    for (int index = 0; index < card->count; index++)
        if (card->scores[index].played &&
            (card->results[index].reason != REASON_FORFEIT || card->scores[index].score == 1))
            return false;
    return true;
}
