#include "count.h"

#include <math.h>
#include <string.h>

Count count_of(const Contest *contest, const Pairing *pairing) {
    const char *outcomes = contest_outcomes(contest, pairing);
    int slots = contest_slots(contest), wins = 0, draws = 0, losses = 0;
    for (int slot = 0; slot < slots; slot++) {
        wins += outcomes[slot] == 'w';
        draws += outcomes[slot] == 'd';
        losses += outcomes[slot] == 'l';
    }
    return (Count){.wins = wins,
                   .draws = draws,
                   .losses = losses,
                   .margin = pairing->margin,
                   .full_pairings = wins + draws + losses == slots};
}

Count count_reversed(Count count) {
    return (Count){.wins = count.losses,
                   .draws = count.draws,
                   .losses = count.wins,
                   .margin = -count.margin,
                   .full_pairings = count.full_pairings};
}

void count_add(Count *total, Count part) {
    total->wins += part.wins;
    total->draws += part.draws;
    total->losses += part.losses;
    total->margin += part.margin;
    total->full_pairings += part.full_pairings;
}

gint64 count_matches(Count count) {
    return count.wins + count.draws + count.losses;
}

double tenths(double number) {
    return round(number * 10) / 10 + 0.0;
}

Record count_record(Count count) {
    return (Record){.wins = count.wins,
                    .draws = count.draws,
                    .losses = count.losses,
                    .hp_margin =
                        tenths((double)count.margin / 1000 / (double)MAX(count_matches(count), 1))};
}

void standing_set_rating(Standing *standing, double rating, double error) {
    standing->rating = tenths(rating);
    standing->low = tenths(rating - fmax(error, 0.1));
    standing->high = tenths(rating + fmax(error, 0.1));
}

static int compare_standings(const void *first, const void *second) {
    const Standing *a = first, *b = second;
    if (standing_gives_no_claim(a) != standing_gives_no_claim(b))
        return standing_gives_no_claim(a) ? 1 : -1;
    double ahead =
        a->rating != b->rating ? a->rating - b->rating : a->record.hp_margin - b->record.hp_margin;
    return ahead != 0 ? (ahead > 0 ? -1 : 1) : strcmp(a->who.label, b->who.label);
}

static bool same_rating(const GArray *standings, guint one, guint other) {
    return other < standings->len &&
           standing_at(standings, one)->rating == standing_at(standings, other)->rating;
}

void standings_rank(GArray *standings) {
    g_array_sort(standings, compare_standings);
    for (guint i = 0, place = 1; i < standings->len; i++) {
        place = same_rating(standings, i, i - 1) ? place : i + 1;
        standing_at(standings, i)->rank = (int)place;
        standing_at(standings, i)->tied =
            same_rating(standings, i, i - 1) || same_rating(standings, i, i + 1);
    }
}
