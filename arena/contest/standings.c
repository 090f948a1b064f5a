#include "contest/standings.h"

#include "engine/tick.h"

#include <math.h>
#include <string.h>

/* A rank is provisional until the bot has played every seed against this many rivals, or all. */
enum { SETTLING_RIVALS = 2 };

#define NO_GROUP G_MAXUINT

typedef struct {
    gint64 wins, draws, losses, margin;
    guint full_pairings;
} Count;

/* Who is rated: each entrant by itself, or the entrants in groups. */
typedef struct {
    guint count;
    const guint *group_of; /* by entrant, or NO_GROUP; NULL for each by itself */
    Count *counts;
    Rating *ratings;
} Field;

static Count count_of(const Contest *contest, const Pairing *pairing, bool for_low) {
    const char *outcomes = contest_outcomes(contest, pairing);
    int slots = contest_slots(contest), wins = 0, draws = 0, losses = 0;
    for (int slot = 0; slot < slots; slot++) {
        wins += outcomes[slot] == 'w';
        draws += outcomes[slot] == 'd';
        losses += outcomes[slot] == 'l';
    }
    bool full = wins + draws + losses == slots;
    return (Count){for_low ? wins : losses, draws, for_low ? losses : wins,
                   for_low ? pairing->margin : -pairing->margin, full};
}

static void add_count(Count *total, Count part, bool reversed) {
    total->wins += reversed ? part.losses : part.wins;
    total->draws += part.draws;
    total->losses += reversed ? part.wins : part.losses;
    total->margin += reversed ? -part.margin : part.margin;
    total->full_pairings += part.full_pairings;
}

static gint64 matches_in(const Count *count) {
    return count->wins + count->draws + count->losses;
}

/* A seed's two matches share a start, so together they count as one observation. */
static HeadToHead head_to_head(guint a, guint b, const Count *count) {
    return (HeadToHead){a, b, (double)matches_in(count) / SIDES,
                        ((double)count->wins + (double)count->draws / 2) / SIDES};
}

/* Between groups there are many pairings for each pair, and the fit costs by the pair. */
static void merge_pair(GArray *pairs, GHashTable *places, HeadToHead pair, guint players) {
    void *key = GSIZE_TO_POINTER((gsize)pair.a * players + pair.b);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
    if (!place) {
        g_hash_table_insert(places, key, GUINT_TO_POINTER(g_array_append_val(pairs, pair)->len));
        return;
    }
    g_array_index(pairs, HeadToHead, place - 1).observations += pair.observations;
    g_array_index(pairs, HeadToHead, place - 1).score += pair.score;
}

static void rate(const Contest *contest, Field *field) {
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(HeadToHead));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    field->counts = g_new0(Count, field->count + 1);
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        guint a = field->group_of ? field->group_of[pairing->low] : pairing->low;
        guint b = field->group_of ? field->group_of[pairing->high] : pairing->high;
        Count count = count_of(contest, pairing, true);
        if (a == b || a == NO_GROUP || b == NO_GROUP || matches_in(&count) == 0)
            continue;
        add_count(&field->counts[a], count, false);
        add_count(&field->counts[b], count, true);
        HeadToHead pair = head_to_head(a, b, &count);
        if (field->group_of)
            merge_pair(pairs, places, pair, field->count);
        else
            g_array_append_val(pairs, pair);
    }
    field->ratings = ratings_fit(field->count, pairs);
}

Rating *standings_ratings(const Contest *contest) {
    Field field = {contest->entrants->len};
    rate(contest, &field);
    g_free(field.counts);
    return field.ratings;
}

static double tenths(double number) {
    return round(number * 10) / 10 + 0.0;
}

static Record record_from(Count count) {
    return (Record){count.wins, count.draws, count.losses,
                    tenths((double)count.margin / 1000 / (double)MAX(matches_in(&count), 1))};
}

static int compare_standings(const void *first, const void *second) {
    const Standing *a = first, *b = second;
    double ahead =
        a->rating != b->rating ? a->rating - b->rating : a->record.hp_margin - b->record.hp_margin;
    return ahead != 0 ? (ahead > 0 ? -1 : 1) : strcmp(a->who.label, b->who.label);
}

static bool same_rating(const GArray *standings, guint one, guint other) {
    return other < standings->len &&
           standing_at(standings, one)->rating == standing_at(standings, other)->rating;
}

static void describe(Standing *standing, const Field *field, guint player) {
    Rating rating = field->ratings[player];
    double error = fmax(rating.error, 0.1);
    standing->rating = tenths(rating.rating);
    standing->low = tenths(rating.rating - error);
    standing->high = tenths(rating.rating + error);
    standing->record = record_from(field->counts[player]);
    standing->provisional =
        field->counts[player].full_pairings < CLAMP(field->count - 1, 1, SETTLING_RIVALS);
}

/* Completes and sorts the standings, which have one entry for each player. */
static GArray *rank(const Contest *contest, Field field, GArray *standings) {
    rate(contest, &field);
    for (guint i = 0; i < standings->len; i++)
        describe(standing_at(standings, i), &field, i);
    g_array_sort(standings, compare_standings);
    for (guint i = 0, place = 1; i < standings->len; i++) {
        place = same_rating(standings, i, i - 1) ? place : i + 1;
        standing_at(standings, i)->rank = (int)place;
        standing_at(standings, i)->tied =
            same_rating(standings, i, i - 1) || same_rating(standings, i, i + 1);
    }
    g_free(field.counts);
    g_free(field.ratings);
    return standings;
}

GArray *standings_of_bots(const Contest *contest) {
    GArray *standings = standings_new();
    for (guint i = 0; i < contest->entrants->len; i++) {
        const Entrant *entrant = contest_entrant(contest, i);
        Standing standing = {identity_copy(&entrant->who),
                             .twins = entrant->twins ? g_array_ref(entrant->twins) : NULL};
        g_array_append_val(standings, standing);
    }
    return rank(contest, (Field){standings->len}, standings);
}

GArray *standings_of_models(const Contest *contest) {
    GArray *standings = standings_new();
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree guint *group_of = g_new0(guint, contest->entrants->len + 1);
    for (guint i = 0; i < contest->entrants->len; i++) {
        const Entrant *entrant = contest_entrant(contest, i);
        char *llm = entrant->who.llm, *key = undisputed_model(&entrant->who, entrant->twins);
        group_of[i] = NO_GROUP;
        if (!key)
            continue;
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
        if (!place)
            place = g_array_append_vals(
                        standings, &(Standing){identity_copy(&(Identity){NULL, llm, llm, llm})}, 1)
                        ->len;
        g_hash_table_insert(places, key, GUINT_TO_POINTER(place));
        group_of[i] = place - 1;
        standing_at(standings, place - 1)->bots++;
    }
    return rank(contest, (Field){standings->len, group_of}, standings);
}

CrossTable standings_cross_table(const Contest *contest, const GArray *standings) {
    CrossTable table = cross_table_new(MIN(standings->len, CROSS_TABLE_MOST));
    g_autofree guint *places = g_new0(guint, contest->entrants->len + 1); /* from 1 */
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
            record_from(count_of(contest, pairing, true));
        *cross_table_cell(&table, high - 1, low - 1) =
            record_from(count_of(contest, pairing, false));
    }
    return table;
}

GArray *standings_rivals(const Contest *contest, guint entrant) {
    GArray *rivals = g_array_new(FALSE, FALSE, sizeof(Rival));
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        if (pairing->low != entrant && pairing->high != entrant)
            continue;
        Rival rival = {&contest_entrant(contest, pairing->low + pairing->high - entrant)->who,
                       record_from(count_of(contest, pairing, pairing->low == entrant))};
        if (record_matches(&rival.record) > 0)
            g_array_append_val(rivals, rival);
    }
    return rivals;
}
