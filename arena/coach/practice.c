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

static bool is_out_of_time(Practice *practice) {
    const PracticeHost *host = practice->plan.host;
    if (!host)
        return false;
    gint64 own_ms = g_atomic_int_get(&practice->own_ms) + g_atomic_int_get(&practice->opponents_ms);
    for (int index = 0; index < practice->count; index++)
        own_ms += g_atomic_int_get(&practice->expected_ms[index]);
    return g_get_monotonic_time() >= host->deadline || own_ms >= host->most_own_us / 1000;
}

/* One opponent at a time, so that its wall lasts. But a host may cut a practice short, so there
 * every opponent comes once before any twice. */
static bool next_match(void *context, MatchPlan *match) {
    Practice *practice = context;
    const PracticePlan *plan = &practice->plan;
    while (practice->handed_out < practice->count && !is_out_of_time(practice)) {
        int turn = practice->handed_out++, opponents = (int)plan->opponents->len;
        *match = practice_match(
            plan, plan->host ? turn % opponents * plan->seeds * SIDES + turn / opponents : turn);
        if (!practice->scores[match->tag].played)
            return true;
    }
    return false;
}

static void count_time(Practice *practice, const PlayedMatch *match) {
    gint64 index = match->plan.tag;
    g_atomic_int_add(&practice->own_ms, (int)(match->usage[index % SIDES].own_us / 1000));
    g_atomic_int_add(&practice->opponents_ms, (int)(match->usage[1 - index % SIDES].own_us / 1000));
    g_atomic_int_set(&practice->expected_ms[index], 0);
}

static bool note_slow(void *context, const SlowMatch *slow, GError **error) {
    Practice *practice = context;
    const SlowListener *listener = practice->plan.host->listener;
    g_atomic_int_set(&practice->expected_ms[slow->plan.tag],
                     (int)((slow->expected_us[0] + slow->expected_us[1]) / 1000));
    return listener->note_slow(listener->context, slow, error);
}

static void count_problems(Practice *practice, const Replay *replay, int side) {
    for (guint i = 0; i < replay->notes->len; i++) {
        const Note *note = replay_note(replay, i);
        if (note->side != side || note->cause == CAUSE_PRINT)
            continue;
        g_autofree char *text = g_strconcat(
            cause_kind(note->cause) == NOTE_FAULT ? "fault: " : "warning: ", note->where,
            *note->where ? ": " : "", note->text, NULL);
        Problem *problem = g_tree_lookup(practice->problems, text);
        if (problem) {
            problem->count++;
        } else if (practice->distinct[cause_kind(note->cause)] < MOST_PROBLEMS) {
            Problem first = {note->cause, g_strdup(note->where), g_strdup(note->text), 1};
            practice->distinct[cause_kind(note->cause)]++;
            g_tree_insert(practice->problems, g_steal_pointer(&text),
                          g_memdup2(&first, sizeof first));
        }
    }
}

static void free_problem(void *data) {
    Problem *problem = data;
    g_free(problem->where);
    g_free(problem->text);
    g_free(problem);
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

void practice_score(Practice *practice, int index, const Result *result) {
    int side = index % SIDES;
    practice->results[index] = *result;
    practice->scores[index] =
        (Score){result->winner == WINNER_DRAW ? 0.5 : (int)result->winner == side,
                result->hp[side] - result->hp[1 - side], true};
    practice->stalemates += result->winner == WINNER_DRAW && result->reason == REASON_TICK_LIMIT;
}

void practice_study(Practice *practice, int index, Replay **replay) {
    int side = index % SIDES;
    practice->studied++;
    tally_add(&practice->tally, *replay, side);
    tally_add(&practice->tallies[index / SIDES / practice->plan.seeds], *replay, side);
    count_problems(practice, *replay, side);
    if (practice->scores[index].score < 1)
        practice->unfired_shots += replay_before(*replay, replay_length(*replay))[side].uses;
    if (is_worst(practice, index)) {
        g_clear_pointer(&practice->worst_replay, replay_free);
        practice->worst_replay = g_steal_pointer(replay);
        practice->worst_index = index;
    }
}

static bool digest_match(void *context, PlayedMatch *match, GError **error) {
    Practice *practice = context;
    const PracticeHost *host = practice->plan.host;
    if (!host)
        return played_match_check_loaded(match, 0, error) &&
               played_match_check_loaded(match, 1, error);
    count_time(practice, match);
    return host->played(host->context, match, error);
}

static bool collect_matches(void *practice, GPtrArray *matches, GError **error) {
    for (guint i = 0; i < matches->len; i++) {
        PlayedMatch *match = matches->pdata[i];
        practice_score(practice, (int)match->plan.tag, &match->result);
        practice_study(practice, (int)match->plan.tag, &match->replay);
    }
    return true;
}

static int compare_texts(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

Practice *practice_new(const PracticePlan *plan) {
    Practice *practice = g_new0(Practice, 1);
    practice->plan = *plan;
    practice->count = (int)plan->opponents->len * plan->seeds * SIDES;
    practice->tallies = g_new0(Tally, plan->opponents->len);
    practice->results = g_new0(Result, practice->count);
    practice->scores = g_new0(Score, practice->count);
    practice->expected_ms = g_new0(int, practice->count);
    practice->problems = g_tree_new_full(compare_texts, NULL, g_free, free_problem);
    return practice;
}

/* A slow match often ends sooner than it was heading for, which leaves time for more. */
bool practice_continue(Lanes *lanes, Practice *practice, GError **error) {
    const PracticeHost *host = practice->plan.host;
    Work work = {practice->count, 0, next_match, digest_match, collect_matches, practice};
    if (!host)
        return lanes_run(lanes, &work, error);
    work.deadline = host->deadline;
    work.speed = host->speed;
    work.note_slow = note_slow;
    work.abandons = true;
    bool sound = true;
    while (sound && practice->handed_out < practice->count && !is_out_of_time(practice)) {
        sound = lanes_run(lanes, &work, error);
        sound = lanes_finish(lanes, &work, sound ? error : NULL) && sound;
        memset(practice->expected_ms, 0, (size_t)practice->count * sizeof(int));
    }
    return sound;
}

Practice *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error) {
    g_autoptr(Practice) practice = practice_new(plan);
    return practice_continue(lanes, practice, error) ? g_steal_pointer(&practice) : NULL;
}

void practice_free(Practice *practice) {
    g_free(practice->tallies);
    g_free(practice->results);
    g_free(practice->scores);
    g_free(practice->expected_ms);
    g_tree_unref(practice->problems);
    g_clear_pointer(&practice->worst_replay, replay_free);
    g_free(practice);
}

Score practice_mean(const Practice *practice, int first, int count) {
    Score sum = {0};
    int played = 0;
    for (const Score *each = practice->scores + first; each < practice->scores + first + count;
         each++) {
        sum = (Score){sum.score + each->score, sum.margin + each->margin};
        played += each->played;
    }
    return (Score){sum.score / MAX(played, 1), sum.margin / MAX(played, 1), played > 0};
}
