#include "coach/practice.h"

#include "bots/examples.h"
#include <string.h>

enum { MOST_PROBLEMS = 200 };

GPtrArray *practice_partners(void) {
    g_autoptr(GPtrArray) names = example_names();
    GPtrArray *bots = bot_list_new();
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(bots, bot_from_example(names->pdata[i]));
    return bots;
}

MatchPlan practice_match(const PracticePlan *plan, int index) {
    MatchPlan match = {
        .rules = plan->rules, .seed = plan->first_seed + index / SIDES % plan->seeds, .tag = index};
    match.bots[index % SIDES] = plan->bot;
    match.bots[1 - index % SIDES] = plan->opponents->pdata[index / SIDES / plan->seeds];
    return match;
}

static bool next_match(void *context, MatchPlan *match) {
    Practice *practice = context;
    if (practice->handed_out == practice->count)
        return false;
    *match = practice_match(&practice->plan, practice->handed_out++);
    return true;
}

static void count_problems(Practice *practice, const Replay *replay, int side) {
    for (guint i = 0; i < replay->notes->len; i++) {
        const Note *note = replay_note(replay, i);
        if (note->side != side || note->cause == CAUSE_PRINT)
            continue;
        g_autofree char *text = g_strconcat(
            cause_kind(note->cause) == NOTE_FAULT ? "fault: " : "warning: ", note->where,
            *note->where ? ": " : "", note->text, NULL);
        int count = GPOINTER_TO_INT(g_tree_lookup(practice->problems, text));
        if (count > 0 || g_tree_nnodes(practice->problems) < MOST_PROBLEMS)
            g_tree_insert(practice->problems, g_steal_pointer(&text), GINT_TO_POINTER(count + 1));
    }
}

/* Ties go to the earlier match, so that the order in which lanes finish does not show. */
static bool is_worst(const Practice *practice, int index) {
    const Score *own = &practice->scores[index], *worst = &practice->scores[practice->worst_index];
    if (!practice->worst_replay)
        return own->score < 1;
    if (own->score != worst->score)
        return own->score < worst->score;
    return own->margin != worst->margin ? own->margin < worst->margin
                                        : index < practice->worst_index;
}

static void learn_from(Practice *practice, PlayedMatch *match) {
    int index = (int)match->plan.tag, side = index % SIDES;
    const Result *result = &match->result;
    practice->results[index] = *result;
    practice->scores[index] =
        (Score){result->winner == WINNER_DRAW ? 0.5 : (int)result->winner == side,
                result->hp[side] - result->hp[1 - side]};
    tally_add(&practice->tally, match->replay, side);
    tally_add(&practice->tallies[index / SIDES / practice->plan.seeds], match->replay, side);
    count_problems(practice, match->replay, side);
    if ((int)result->winner != side)
        practice->unfired_shots += replay_before(match->replay, result->ticks)[side].uses;
    practice->stalemates += result->winner == WINNER_DRAW && result->reason == REASON_TICK_LIMIT;
    if (is_worst(practice, index)) {
        g_clear_pointer(&practice->worst_replay, replay_free);
        practice->worst_replay = g_steal_pointer(&match->replay);
        practice->worst_index = index;
    }
}

static bool check_loaded(void *context, PlayedMatch *match, GError **error) {
    return played_match_check_loaded(match, 0, error) && played_match_check_loaded(match, 1, error);
}

static bool collect_matches(void *practice, GPtrArray *matches, GError **error) {
    for (guint i = 0; i < matches->len; i++)
        learn_from(practice, matches->pdata[i]);
    return true;
}

static int compare_texts(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

Practice *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error) {
    g_autoptr(Practice) practice = g_new0(Practice, 1);
    practice->plan = *plan;
    practice->count = (int)plan->opponents->len * plan->seeds * SIDES;
    practice->tallies = g_new0(Tally, plan->opponents->len);
    practice->results = g_new0(Result, practice->count);
    practice->scores = g_new0(Score, practice->count);
    practice->problems = g_tree_new_full(compare_texts, NULL, g_free, NULL);
    return lanes_run(
               lanes,
               &(Work){practice->count, 0, next_match, check_loaded, collect_matches, practice},
               error)
               ? g_steal_pointer(&practice)
               : NULL;
}

void practice_free(Practice *practice) {
    g_free(practice->tallies);
    g_free(practice->results);
    g_free(practice->scores);
    g_tree_unref(practice->problems);
    g_clear_pointer(&practice->worst_replay, replay_free);
    g_free(practice);
}

Score practice_mean(const Practice *practice, int first, int count) {
    Score sum = {0};
    for (const Score *index = practice->scores + first; index < practice->scores + first + count;
         index++)
        sum = (Score){sum.score + index->score, sum.margin + index->margin};
    return (Score){sum.score / count, sum.margin / count};
}
