#include "contest/contest.h"

#include "ledger/seasons.h"
#include "ledger/sources.h"
#include "play/tier.h"

#include <string.h>

Contest *contest_new(Ledger *ledger, const Season *season, GArray *entrants) {
    Contest *contest = g_new0(Contest, 1);
    *contest = (Contest){.ledger = ledger,
                         .season = season->id,
                         .secret = season->id ? ledger_secret(ledger) : NULL,
                         .rules = season->rules,
                         .rule_set = season->rule_set,
                         .seeds = g_array_copy(season->seeds),
                         .entrants = entrants,
                         .pairings = g_array_new(FALSE, FALSE, sizeof(Pairing)),
                         .outcomes = g_string_new(NULL)};
    for (guint i = 0; i < entrants->len; i++)
        contest_entrant(contest, i)->tier = tier_of_cost(contest_entrant(contest, i)->cost_us);
    return contest;
}

static int compare_sources(const void *a, const void *b) {
    return ((const Entrant *)a)->source < ((const Entrant *)b)->source ? -1 : 1;
}

Contest *contest_of_event(Ledger *ledger, const Event *event, GArray *entrants) {
    g_auto(Season) terms = {.rule_set = ledger_find_rules(ledger, &event->rules),
                            .rules = event->rules,
                            .seeds = g_array_new(FALSE, FALSE, sizeof(gint64))};
    for (gint64 seed = event->first_seed; seed < event->first_seed + event->seeds; seed++)
        g_array_append_val(terms.seeds, seed);
    g_array_sort(entrants, compare_sources);
    return contest_new(ledger, &terms, entrants);
}

void contest_free(Contest *contest) {
    g_free(contest->secret);
    g_array_unref(contest->seeds);
    g_array_unref(contest->entrants);
    g_array_unref(contest->pairings);
    g_string_free(contest->outcomes, TRUE);
    g_clear_pointer(&contest->pairing_index, g_hash_table_unref);
    g_clear_pointer(&contest->related, g_hash_table_unref);
    g_free(contest);
}

Entrant *contest_entrant(const Contest *contest, guint index) {
    return &g_array_index(contest->entrants, Entrant, index);
}

Pairing *contest_pairing(const Contest *contest, guint index) {
    return &g_array_index(contest->pairings, Pairing, index);
}

int contest_find_entrant(const Contest *contest, gint64 source) {
    guint first = 0;
    for (guint count = contest->entrants->len; count > 1; count -= count / 2)
        first += contest_entrant(contest, first + count / 2)->source <= source ? count / 2 : 0;
    return contest->entrants->len > 0 && contest_entrant(contest, first)->source == source
               ? (int)first
               : -1;
}

int contest_slots(const Contest *contest) {
    return (int)contest->seeds->len * SIDES;
}

char *contest_outcomes(const Contest *contest, const Pairing *pairing) {
    return contest->outcomes->str + pairing->outcomes;
}

char contest_letter(Winner winner, int low_side) {
    if (winner == WINNER_DRAW)
        return 'd';
    return (int)winner == low_side ? 'w' : 'l';
}

static void *key_of(guint one, guint other) {
    gsize low = MIN(one, other), high = MAX(one, other);
    return GSIZE_TO_POINTER(high * (high - 1) / 2 + low);
}

static void index_pairing(Contest *contest, guint index) {
    const Pairing *pairing = contest_pairing(contest, index);
    g_hash_table_insert(contest->pairing_index, key_of(pairing->low, pairing->high),
                        GUINT_TO_POINTER(index + 1));
}

void contest_append(Contest *contest, guint low, guint high, const char *outcomes, gint64 margin) {
    Pairing pairing = {
        .low = low, .high = high, .margin = margin, .outcomes = contest->outcomes->len};
    gsize slots = (gsize)contest_slots(contest);
    g_string_set_size(contest->outcomes, pairing.outcomes + slots);
    memset(contest_outcomes(contest, &pairing), '.', slots);
    if (outcomes)
        memcpy(contest_outcomes(contest, &pairing), outcomes, strnlen(outcomes, slots));
    g_array_append_val(contest->pairings, pairing);
    if (contest->pairing_index)
        index_pairing(contest, contest->pairings->len - 1);
}

/* Returns the pairing's index plus one, or 0 if the two entrants are not paired. */
static guint look_up(Contest *contest, guint one, guint other) {
    if (!contest->pairing_index) {
        contest->pairing_index = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < contest->pairings->len; i++)
            index_pairing(contest, i);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(contest->pairing_index, key_of(one, other)));
}

bool contest_has_paired(Contest *contest, guint one, guint other) {
    return look_up(contest, one, other) != 0;
}

static void note_related(void *data, const PairingRow *row) {
    Contest *contest = data;
    int low = contest_find_entrant(contest, row->low),
        high = contest_find_entrant(contest, row->high);
    if (low >= 0 && high >= 0)
        g_hash_table_add(contest->related, key_of((guint)low, (guint)high));
}

bool contest_may_pair(Contest *contest, guint one, guint other) {
    if (contest->season && !contest->related) {
        contest->related = g_hash_table_new(NULL, NULL);
        ledger_visit_related(contest->ledger, note_related, contest);
    }
    return one != other &&
           !(contest->related && g_hash_table_contains(contest->related, key_of(one, other)));
}

guint contest_pair(Contest *contest, guint one, guint other) {
    guint found = look_up(contest, one, other);
    if (!found)
        contest_append(contest, MIN(one, other), MAX(one, other), NULL, 0);
    return (found ? found : contest->pairings->len) - 1;
}

void contest_pair_all(Contest *contest) {
    gsize count = contest->entrants->len;
    for (guint low = 0; low < count && contest->pairings->len < count * (count - 1) / 2; low++)
        for (guint high = low + 1; high < count; high++)
            if (contest_may_pair(contest, low, high))
                contest_pair(contest, low, high);
}
