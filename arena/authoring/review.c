#include "authoring/review.h"

#include "coach/feedback.h"

/* A review stops reading replays after MOST_TICKS_READ ticks, which takes about a fifth of a
 * second. Opening a replay, however short, counts as TICKS_TO_OPEN more ticks. */
enum { MOST_TICKS_READ = 60000, TICKS_TO_OPEN = 50 };

static int compare_turns(const void *first, const void *second, void *seeds) {
    int each = SIDES * GPOINTER_TO_INT(seeds), a = ((const PastMatch *)first)->index,
        b = ((const PastMatch *)second)->index;
    return a % each != b % each ? a % each - b % each : a - b;
}

static void put_worst_first(GArray *matches, const Score *scores) {
    PastMatch *each = (PastMatch *)(void *)matches->data, *worst = each;
    for (PastMatch *match = each; match < each + matches->len; match++) {
        const Score *own = &scores[match->index], *least = &scores[worst->index];
        if (own->score != least->score ? own->score < least->score : own->margin < least->margin)
            worst = match;
    }
    PastMatch first = *each;
    *each = *worst;
    *worst = first;
}

static void study_some(Scorecard *card, const ReviewPlan *plan) {
    g_autoptr(GArray) matches = g_array_copy((GArray *)plan->matches);
    g_array_sort_with_data(matches, compare_turns, GINT_TO_POINTER(plan->practice.seeds));
    if (matches->len > 0)
        put_worst_first(matches, card->scores);

    for (guint i = 0, ticks = 0; i < matches->len && ticks < MOST_TICKS_READ; i++) {
        const PastMatch *match = &g_array_index(matches, PastMatch, i);
        g_autoptr(Replay) replay = plan->read(plan->context, match);
        ticks += TICKS_TO_OPEN + (replay ? (guint)replay_length(replay) : 0);

        if (replay)
            scorecard_study(card, match->index, &replay);
    }
}

Review review_matches(const ReviewPlan *plan) {
    g_autoptr(Scorecard) card = practice_card(&plan->practice);
    for (guint i = 0; i < plan->matches->len; i++) {
        const PastMatch *match = &g_array_index(plan->matches, PastMatch, i);
        scorecard_score(card, match->index, &match->result);
    }
    study_some(card, plan);
    return (Review){.report = practice_report(card), .markdown = feedback_markdown("Report", card)};
}

void review_clear(Review *review) {
    practice_report_free(review->report);
    g_free(review->markdown);
}
