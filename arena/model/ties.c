/* Computes the standings of a knockout from the pairings in its bracket. */
#include "model/event.h"

#include <math.h>

static Record record_for(const Tie *tie, int side) {
    const Record *first = &tie->record;
    return side == 0 ? *first
                     : (Record){.wins = first->losses,
                                .draws = first->draws,
                                .losses = first->wins,
                                .hp_margin = -first->hp_margin + 0.0};
}

static void add_record(Record *total, Record part) {
    double before = (double)record_matches(total), added = (double)record_matches(&part);
    *total = (Record){.wins = total->wins + part.wins,
                      .draws = total->draws + part.draws,
                      .losses = total->losses + part.losses,
                      .hp_margin = (total->hp_margin * before + part.hp_margin * added) /
                                   MAX(before + added, 1)};
}

static void count_ties(Event *event) {
    for (guint i = 0; i < event->ties->len; i++)
        for (int side = 0; side < SIDES && event_tie(event, i)->sides[1] != NOBODY; side++) {
            const Tie *tie = event_tie(event, i);
            guint own = (guint)entry_at(event->entries, tie->sides[side])->standing,
                  rival = (guint)entry_at(event->entries, tie->sides[1 - side])->standing;
            add_record(&standing_at(event->standings, own)->record, record_for(tie, side));
            if (MAX(own, rival) < event->cross_table.size)
                *cross_table_cell(&event->cross_table, own, rival) = record_for(tie, side);
        }
}

static int compare_ratings(const void *first, const void *second, void *event) {
    const Entry *a = *(const Entry *const *)first, *b = *(const Entry *const *)second;
    if (a->place != b->place || !a->place)
        return !a->place || !b->place ? !a->place - !b->place : a->place - b->place;
    double lead = event_standing(event, a)->rating - event_standing(event, b)->rating;
    return (lead < 0) - (lead > 0);
}

void event_rank_by_ties(Event *event) {
    g_autoptr(GPtrArray) sorted = event_entries_by_place(event);
    g_autoptr(GArray) by_code = g_array_ref(event->standings);
    for (int i = 0; i < event->entrants; i++)
        if (entry_at(sorted, i)->standing == NOBODY)
            entry_at(sorted, i)->place = 0;
    g_ptr_array_sort_with_data(sorted, compare_ratings, event);
    g_array_unref(event->standings);
    event->standings = standings_new();
    for (int i = 0; i < event->entrants; i++) {
        Entry *entry = entry_at(sorted, i);
        if (entry->standing == NOBODY)
            continue;
        const Standing *shared = standing_at(by_code, (guint)entry->standing);
        Standing own = {.who = identity_copy(&entry->who),
                        .bots = 0,
                        .rating = shared->rating,
                        .low = shared->low,
                        .high = shared->high,
                        .rank = entry->place};
        entry->standing = (int)g_array_append_val(event->standings, own)->len - 1;
    }
    cross_table_clear(&event->cross_table);
    event->cross_table = cross_table_new(MIN(event->standings->len, CROSS_TABLE_MOST));
    count_ties(event);
    for (guint i = 0; i < event->standings->len; i++) {
        Standing *own = standing_at(event->standings, i);
        own->record.hp_margin = round(own->record.hp_margin * 10) / 10 + 0.0;
        own->tied = (i > 0 && own[-1].rank == own->rank) ||
                    (i + 1 < event->standings->len && own[1].rank == own->rank);
    }
}
