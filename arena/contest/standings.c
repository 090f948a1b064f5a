#include "contest/standings.h"

#include "count.h"

/* A rank is provisional until the bot has played every seed against this many opponents, or against
 * every opponent if there are fewer. */
enum { SETTLING_RIVALS = 2 };

/* The two matches of a seed have the same starting positions, so they are not independent. Together
 * they count as one observation. */
static HeadToHead head_to_head(const Pairing *pairing, Count count) {
    return (HeadToHead){.a = pairing->low,
                        .b = pairing->high,
                        .observations = (double)count_matches(count) / SIDES,
                        .score = ((double)count.wins + (double)count.draws / 2) / SIDES};
}

/* Reduces the weight of pairings whose bots have not played every other bot. Many pairings end the
 * same way on every seed, and who beats whom is partly a matter of style. More seeds against one
 * opponent therefore say little about other opponents. The fewer opponents a bot has met, the
 * closer each of its pairings comes to counting as a single observation. */
static void allow_for_unmet(GArray *pairs, guint entrants) {
    g_autofree guint *met = g_new0(guint, entrants + 1);
    HeadToHead *each = (HeadToHead *)(void *)pairs->data;
    for (guint i = 0; i < pairs->len; i++) {
        met[each[i].a]++;
        met[each[i].b]++;
    }
    for (guint i = 0; i < pairs->len; i++) {
        double unmet = 1 - MIN(met[each[i].a], met[each[i].b]) / (entrants - 1.0);
        double excess = unmet * MAX(each[i].observations - 1, 0);
        each[i].observations /= 1 + excess;
        each[i].score /= 1 + excess;
    }
}

/* Returns the ratings, and also adds each entrant's totals to `counts`. */
static Rating *rate(const Contest *contest, Count *counts) {
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(HeadToHead));
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        Count count = count_of(contest, pairing);
        if (count_matches(count) == 0)
            continue;
        count_add(&counts[pairing->low], count);
        count_add(&counts[pairing->high], count_reversed(count));
        HeadToHead pair = head_to_head(pairing, count);
        g_array_append_val(pairs, pair);
    }
    allow_for_unmet(pairs, contest->entrants->len);
    return ratings_fit(contest->entrants->len, pairs);
}

Rating *standings_ratings(const Contest *contest) {
    g_autofree Count *counts = g_new0(Count, contest->entrants->len + 1);
    return rate(contest, counts);
}

GArray *standings_of_bots(const Contest *contest) {
    guint entrants = contest->entrants->len;
    g_autofree Count *counts = g_new0(Count, entrants + 1);
    g_autofree Rating *ratings = rate(contest, counts);
    GArray *standings = standings_new();
    for (guint i = 0; i < entrants; i++) {
        const Entrant *entrant = contest_entrant(contest, i);
        Standing standing = {.who = identity_copy(&entrant->who),
                             .record = count_record(counts[i]),
                             .provisional =
                                 counts[i].full_pairings < CLAMP(entrants - 1, 1, SETTLING_RIVALS),
                             .twins = entrant->twins ? g_array_ref(entrant->twins) : NULL};
        standing_set_rating(&standing, ratings[i].rating, ratings[i].error);
        g_array_append_val(standings, standing);
    }
    standings_rank(standings);
    return standings;
}

Record standings_record(const Contest *contest, const Pairing *pairing, guint entrant) {
    Count count = count_of(contest, pairing);
    return count_record(pairing->low == entrant ? count : count_reversed(count));
}

CrossTable standings_cross_table(const Contest *contest, const GArray *standings) {
    CrossTable table = cross_table_new(MIN(standings->len, CROSS_TABLE_MOST));
    g_autofree guint *places = g_new0(guint, contest->entrants->len + 1); /* 1-based; 0 if absent */
    for (guint place = 0; place < table.size; place++)
        for (guint i = 0; i < contest->entrants->len; i++)
            if (g_str_equal(standing_at(standings, place)->who.source_hash,
                            contest_entrant(contest, i)->who.source_hash))
                places[i] = place + 1;
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        guint low = places[pairing->low], high = places[pairing->high];
        if (!low || !high)
            continue;
        *cross_table_cell(&table, low - 1, high - 1) =
            standings_record(contest, pairing, pairing->low);
        *cross_table_cell(&table, high - 1, low - 1) =
            standings_record(contest, pairing, pairing->high);
    }
    return table;
}

GArray *standings_rivals(const Contest *contest, guint entrant) {
    GArray *rivals = g_array_new(FALSE, FALSE, sizeof(Rival));
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        if (pairing->low != entrant && pairing->high != entrant)
            continue;
        Rival rival = {.who =
                           &contest_entrant(contest, pairing->low + pairing->high - entrant)->who,
                       .record = standings_record(contest, pairing, entrant)};
        if (record_matches(&rival.record) > 0)
            g_array_append_val(rivals, rival);
    }
    return rivals;
}
