#include "knockout.h"

#include <math.h>

#include "contest/standings.h"
#include "ledger/sources.h"

/* Builds the draw by doubling a bracket that starts with one player. At each doubling, the best
 * player is paired with the worst new player, and so on, so that the best players meet last. */
GArray *knockout_draw(int players) {
    GArray *draw = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(int)), 1);
    while ((int)draw->len < players) {
        int size = 2 * (int)draw->len,
            *seeds = (int *)(void *)g_array_set_size(draw, (guint)size)->data;
        for (int place = size - 2; place >= 0; place -= 2) {
            seeds[place] = seeds[place / 2];
            seeds[place + 1] = size - 1 - seeds[place] < players ? size - 1 - seeds[place] : NOBODY;
        }
    }
    return draw;
}

void knockout_decide(Tie *tie) {
    const Record *record = &tie->record;
    if (tie->sides[1] == NOBODY) {
        tie->decided_by = BY_BYE;
        tie->winner = 0;
    } else if (record->wins != record->losses) {
        tie->decided_by = BY_WINS;
        tie->winner = record->wins < record->losses;
    } else if (record->hp_margin != 0) {
        tie->decided_by = BY_HP_MARGIN;
        tie->winner = record->hp_margin < 0;
    } else {
        tie->decided_by = record_matches(record) > 0 ? BY_SEEDING : BY_SAME_CODE;
        tie->winner = tie->sides[1] < tie->sides[0];
    }
}

typedef struct {
    Event *event;
    Contest *contest;
    GArray *left; /* the int indexes of the entries that are still in, in draw order */
    int round;
} Bracket;

static guint entrant_of(const Bracket *bracket, int entry) {
    const char *hash = entry_at(bracket->event->entries, entry)->who.source_hash;
    return (guint)contest_find_entrant(bracket->contest,
                                       ledger_find_source(bracket->contest->ledger, hash));
}

/* Returns the entrant's record in the pairing. If the HP margin was rounded to 0, the exact margin
 * is used instead, because it may decide who goes through. */
static Record record_of(const Contest *contest, const Pairing *pairing, guint entrant) {
    Record record = standings_record(contest, pairing, entrant);
    if (record.hp_margin == 0 && fabs(pairing->exact_margin) > TOLERANCE)
        record.hp_margin = (pairing->low == entrant ? 1 : -1) * pairing->exact_margin /
                           (double)record_matches(&record);
    return record;
}

/* Returns the Tie (the meeting of two entries) at this place in the draw. Also pairs the two
 * entrants in the contest, unless the Tie is a bye or both entries have the same code. */
static Tie tie_at(const Bracket *bracket, guint place) {
    Tie tie = {.round = bracket->round,
               .sides = {g_array_index(bracket->left, int, place),
                         g_array_index(bracket->left, int, place + 1)}};
    guint first = entrant_of(bracket, tie.sides[0]);
    guint second = tie.sides[1] == NOBODY ? first : entrant_of(bracket, tie.sides[1]);
    if (first != second) {
        guint pairing = contest_pair(bracket->contest, first, second);
        tie.record = record_of(bracket->contest, contest_pairing(bracket->contest, pairing), first);
    }
    return tie;
}

static void end_round(Bracket *bracket) {
    guint ties = bracket->left->len / 2;
    for (guint i = 0; i < ties; i++) {
        Tie tie = tie_at(bracket, 2 * i);
        knockout_decide(&tie);
        g_array_append_val(bracket->event->ties, tie);
        g_array_index(bracket->left, int, i) = tie.sides[tie.winner];
        if (tie.decided_by != BY_BYE)
            entry_at(bracket->event->entries, tie.sides[1 - tie.winner])->place = (int)ties + 1;
    }
    g_array_set_size(bracket->left, ties);
    if (ties == 1)
        entry_at(bracket->event->entries, g_array_index(bracket->left, int, 0))->place = 1;
}

static int failed_last(const void *a, const void *b) {
    return ((*(Entry *const *)a)->status == ENTRY_FAILED) -
           ((*(Entry *const *)b)->status == ENTRY_FAILED);
}

bool knockout_play(Event *event, Contest *contest, const TournamentPlan *plan,
                   TournamentCounts *counts, GError **error) {
    g_ptr_array_sort(event->entries, failed_last);
    int players = 0;
    for (int i = 0; i < (int)event->entries->len; i++)
        players += entry_at(event->entries, i)->status != ENTRY_FAILED;
    g_autoptr(GArray) left = knockout_draw(players);
    TournamentPlan only_ties = *plan;
    only_ties.adds_no_pairings = true;
    for (Bracket bracket = {.event = event, .contest = contest, .left = left, .round = 1};
         left->len > 1 && counts->unplayed == 0; bracket.round++) {
        gint64 earlier = counts->played;
        for (guint place = 0; place < left->len; place += 2)
            tie_at(&bracket, place);
        if (!tournament_run(contest, &only_ties, counts, error))
            return false;
        counts->played += earlier;
        counts->reused -= earlier;
        if (counts->unplayed == 0)
            end_round(&bracket);
    }
    return true;
}
