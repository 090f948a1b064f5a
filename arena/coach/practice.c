#include "coach/practice.h"

#include <string.h>

enum { MOST_PROBLEMS = 200 };

GPtrArray *practice_partners(void) {
    g_autoptr(GPtrArray) names = example_names();
    GPtrArray *bots = bot_list_new();
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(bots, bot_from_example(names->pdata[i]));
    return bots;
}

Fixture practice_fixture(const Drill *drill, int game) {
    Fixture fixture = {.rules = drill->rules,
                       .seed = drill->first_seed + game / SIDES % drill->seeds,
                       .tag = game};
    fixture.bots[game % SIDES] = drill->bot;
    fixture.bots[1 - game % SIDES] = drill->opponents->pdata[game / SIDES / drill->seeds];
    return fixture;
}

static bool next_game(void *context, Fixture *fixture) {
    Practice *practice = context;
    if (practice->handed_out == practice->count)
        return false;
    *fixture = practice_fixture(&practice->drill, practice->handed_out++);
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

/* Ties go to the earlier game, so that the order in which lanes finish does not show. */
static bool is_more_telling(const Practice *practice, int index) {
    const Game *game = &practice->games[index], *worst = &practice->games[practice->telling_game];
    if (!practice->telling)
        return game->score < 1;
    if (game->score != worst->score)
        return game->score < worst->score;
    return game->margin != worst->margin ? game->margin < worst->margin
                                         : index < practice->telling_game;
}

static void learn_from(Practice *practice, Fight *fight) {
    int index = (int)fight->fixture.tag, side = index % SIDES;
    const Result *result = &fight->result;
    practice->games[index] =
        (Game){result->winner == WINNER_DRAW ? 0.5 : (int)result->winner == side,
               result->hp[side] - result->hp[1 - side]};
    tally_add(&practice->tally, fight->replay, side);
    count_problems(practice, fight->replay, side);
    if ((int)result->winner != side)
        practice->unfired_shots += replay_before(fight->replay, result->ticks)[side].uses;
    practice->stalemates += result->winner == WINNER_DRAW && result->reason == REASON_TICK_LIMIT;
    if (is_more_telling(practice, index)) {
        g_clear_pointer(&practice->telling, replay_free);
        practice->telling = g_steal_pointer(&fight->replay);
        practice->telling_game = index;
    }
}

static bool check_loaded(void *context, Fight *fight, GError **error) {
    return fight_check_loaded(fight, 0, error) && fight_check_loaded(fight, 1, error);
}

static bool collect_games(void *practice, GPtrArray *fights, GError **error) {
    for (guint i = 0; i < fights->len; i++)
        learn_from(practice, fights->pdata[i]);
    return true;
}

static int compare_texts(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

Practice *practice_play(Lanes *lanes, const Drill *drill, GError **error) {
    g_autoptr(Practice) practice = g_new0(Practice, 1);
    practice->drill = *drill;
    practice->count = (int)drill->opponents->len * drill->seeds * SIDES;
    practice->games = g_new0(Game, practice->count);
    practice->problems = g_tree_new_full(compare_texts, NULL, g_free, NULL);
    return lanes_run(lanes,
                     &(Work){practice->count, 0, next_game, check_loaded, collect_games, practice},
                     error)
               ? g_steal_pointer(&practice)
               : NULL;
}

void practice_free(Practice *practice) {
    g_free(practice->games);
    g_tree_unref(practice->problems);
    g_clear_pointer(&practice->telling, replay_free);
    g_free(practice);
}

Game practice_mean(const Practice *practice, int first, int count) {
    Game sum = {0};
    for (const Game *game = practice->games + first; game < practice->games + first + count; game++)
        sum = (Game){sum.score + game->score, sum.margin + game->margin};
    return (Game){sum.score / count, sum.margin / count};
}
