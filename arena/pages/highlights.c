#include "highlights.h"

#include "ledger/matches.h"
#include "pages/lists.h"

enum { MOST_CONSIDERED = 150, OF_EACH_KIND = 2, UPSET_POINTS = 50 };

/* A match from the winner's point of view. HP is a fraction of the starting HP. */
typedef struct {
    double rating, rival_rating, hp, rival_hp;
    bool knockout;
} Win;

/* The next three functions score a win as one kind of highlight. The score is 0 if the win is not
 * of that kind, and higher for a better example. */
static double closeness(const Win *win) {
    bool fought = win->hp - win->rival_hp <= 0.25 && win->rival_hp <= 0.5;
    return fought ? win->rating + win->rival_rating + 1000 * (win->knockout + 1 - win->hp) : 0;
}

static double surprise(const Win *win) {
    double gap = win->rival_rating - win->rating;
    return gap >= UPSET_POINTS ? gap + 200 * win->knockout : 0;
}

/* A one-sided win scores higher when the loser has a higher rating. */
static double decisiveness(const Win *win) {
    return win->knockout && win->hp >= 0.5 ? win->rival_rating + 200 * win->hp : 0;
}

static const struct {
    const char *name;
    double (*merit)(const Win *win);
} KINDS[] = {{"Close", closeness}, {"Upset", surprise}, {"Decisive", decisiveness}};

static bool read_win(const Board *board, const MatchRecord *record, Win *win) {
    const Result *result = &record->result;
    int side = result->winner == WINNER_B;
    const Standing *winner = board_standing(board, record->sides[side].who.source_hash),
                   *loser = board_standing(board, record->sides[1 - side].who.source_hash);
    if (!winner || !loser || result->winner == WINNER_DRAW || result->reason == REASON_FORFEIT ||
        record->rule_set != board->rule_set || match_record_is_only_events(record))
        return false;
    *win = (Win){.rating = winner->rating,
                 .rival_rating = loser->rating,
                 .hp = result->hp[side] / board->rules.starting_hp,
                 .rival_hp = result->hp[1 - side] / board->rules.starting_hp,
                 .knockout = result->reason == REASON_KNOCKOUT};
    return true;
}

static bool same_pairing(const MatchRecord *one, const MatchRecord *other) {
    int side = one->sides[0].source != other->sides[0].source;
    return one->sides[0].source == other->sides[side].source &&
           one->sides[1].source == other->sides[1 - side].source;
}

static const MatchRecord *best_of(const Board *board, const GPtrArray *records,
                                  double (*merit)(const Win *), GPtrArray *chosen) {
    const MatchRecord *best = NULL;
    double most = 0;
    for (guint i = 0; i < records->len; i++) {
        Win win;
        if (!read_win(board, records->pdata[i], &win) || merit(&win) <= most)
            continue;
        bool repeats = false;
        for (guint earlier = 0; earlier < chosen->len; earlier++)
            repeats |= same_pairing(chosen->pdata[earlier], records->pdata[i]);
        best = repeats ? best : records->pdata[i];
        most = repeats ? most : merit(&win);
    }
    return best;
}

json_t *highlights(const Visit *visit) {
    g_autoptr(GPtrArray) recent =
        visit_is_live(visit) ? ledger_recent_wins(visit->ledger, MOST_CONSIDERED) : NULL;
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    json_t *cards = json_array();
    for (size_t turn = 0; turn < OF_EACH_KIND * G_N_ELEMENTS(KINDS); turn++) {
        size_t kind = turn % G_N_ELEMENTS(KINDS);
        const MatchRecord *best =
            best_of(visit->board, recent ? recent : visit->included, KINDS[kind].merit, chosen);
        if (!best)
            continue;
        json_t *card = ladder_card(visit, best);
        json_object_set_new(card, "highlight", json_string(KINDS[kind].name));
        json_array_append_new(cards, card);
        g_ptr_array_add(chosen, (void *)best);
    }
    return cards;
}
